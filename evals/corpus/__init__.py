"""Accuracy on real text: any folder of JSON Lines files in the format that docs/evals.md gives."""
