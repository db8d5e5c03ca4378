"""Diffusion models as critics of renders."""
