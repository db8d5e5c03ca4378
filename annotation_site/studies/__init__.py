"""Matching, preference and rating studies."""
