"""Telling a false identity from an equation, and mending it."""
