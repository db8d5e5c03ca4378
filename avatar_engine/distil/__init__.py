"""Training a field, and then a texture, by score distillation."""
