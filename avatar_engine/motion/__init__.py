"""Playing motion capture on an avatar."""
