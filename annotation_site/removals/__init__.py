"""Removing a photo, or a person's data, from everywhere that the project keeps it."""
