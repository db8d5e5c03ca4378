"""Training runs, releases, pre-filling and the try-it page."""
