"""From surfaces to files that other programs open."""
