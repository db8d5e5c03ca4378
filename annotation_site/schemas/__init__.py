"""Tag schemas and their versions. Other apps use `models`, `selectors` and `services`."""
