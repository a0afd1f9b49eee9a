"""Scores for generated layouts, beside those of real ones."""
