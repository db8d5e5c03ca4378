"""Scoring a predictor, or cross-validating a preset.

`assessment` is the way in. `scoring` makes predictions for held-out photos, `metrics` computes
figures with bootstrap intervals, and `report` gathers them as JSON.
"""
