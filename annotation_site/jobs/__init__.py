"""Background work that a manager can watch."""
