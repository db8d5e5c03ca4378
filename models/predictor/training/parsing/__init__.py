"""Training the body parser."""
