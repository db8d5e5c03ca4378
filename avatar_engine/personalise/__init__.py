"""Teaching a diffusion model one person, from their photos."""
