"""Tag schemas and their versions."""
