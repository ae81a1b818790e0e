"""What lies between equations: which earlier lines a line is drawn from, and whether it follows."""
