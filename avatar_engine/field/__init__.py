"""Signed distance and colour fields, and their NeuS renderers."""
