"""Rigged 3D avatars: drafted from tags, or distilled from a diffusion model.

Lengths are in metres. Y is up and the ground is Y = 0. An avatar faces +Z, so its left is +X.
"""
