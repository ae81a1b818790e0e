"""Rational functions in several variables, labelled by SymPy."""
