"""Figures as reports write them: with currency, scale words and units, and with no equals sign."""
