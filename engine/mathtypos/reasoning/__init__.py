"""What the rules share, written once."""
