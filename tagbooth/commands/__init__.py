"""One module per group of commands. Each has an `app`, and imports heavy code only when run."""
