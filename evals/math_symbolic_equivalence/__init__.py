"""Lanes for `check_equivalence`: v1, v2 and a sealed holdout."""
