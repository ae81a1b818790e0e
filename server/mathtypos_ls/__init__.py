"""The mathtypos language server."""
