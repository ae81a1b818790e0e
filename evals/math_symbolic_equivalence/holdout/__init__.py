"""Cases that stay encrypted, so that nobody can tune the engine to them."""
