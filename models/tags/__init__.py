"""Tag schemas and the arithmetic on tags. Knows no particular attribute."""
