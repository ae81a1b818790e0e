"""Polynomials in one variable with integer coefficients."""
