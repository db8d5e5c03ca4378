"""The `tagbooth` command."""
