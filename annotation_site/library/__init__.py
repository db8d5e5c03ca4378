"""Photos, rendering systems and their assets."""
