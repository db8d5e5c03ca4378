"""Training the landmark networks."""
