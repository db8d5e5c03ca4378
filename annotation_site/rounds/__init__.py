"""Rounds of annotation: who answers what, and what comes of it."""
