"""Simple pieces whose right pictures are known."""

import numpy as np
import trimesh

from avatar_engine.geometry.arrays import unit
from avatar_engine.geometry.mesh import Mesh, Piece


def ball_piece():
    """Its colours say where a point is, and its normals all lean upwards."""
    sphere = trimesh.creation.icosphere(3, 0.5)
    mesh = Mesh(np.array(sphere.vertices), np.array(sphere.faces))
    return Piece(mesh, lambda points: points + 0.5, leaning)


def leaning(points):
    return unit(unit(points) + np.array([0, 0.5, 0]))


def card_piece(texture, side=0.4, z=0.0, **options):
    """A square that faces +Z, and shows a texture upright."""
    uvs = np.array([[0, 1], [1, 1], [1, 0], [0, 0]], float)
    vertices = np.column_stack([(uvs - 0.5) * (side, -side), np.full(4, z)])
    mesh = Mesh(vertices, np.array([[0, 1, 2], [0, 2, 3]]))
    return Piece(mesh, uvs=uvs, texture=np.array(texture, np.uint8), **options)
