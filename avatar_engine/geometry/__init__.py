"""Meshes, distance volumes, cameras and a rasteriser, in numpy."""
