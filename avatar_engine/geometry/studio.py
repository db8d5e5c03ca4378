"""Lit pictures of surfaces, for people to look at."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from avatar_engine.geometry.arrays import Floats, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh, Piece, joined
from avatar_engine.geometry.raster import Fragments, visible

BACKDROP = (0.90, 0.93, 0.95)
_KEY_LIGHT, _FILL_LIGHT = unit([-0.45, 0.55, 0.7]), unit([0.8, 0.1, 0.4])
_SUPERSAMPLING = 2

Material = Callable[[Fragments], tuple[Floats, Floats]]
"""Gives fragments their colours and normals, each [fragments, 3]."""


def image_of(pixels: Floats) -> Image.Image:
    """Rounds colours [rows, columns, RGB] from 0 to 1 to eight bits."""
    return Image.fromarray(np.rint(pixels.clip(0, 1) * 255).astype(np.uint8))


def photograph(mesh: Mesh, material: Material, camera: Camera, size: int) -> Image.Image:
    side = size * _SUPERSAMPLING
    fragments = visible(mesh, camera, side)
    colours, normals = material(fragments)
    normals = normals @ camera.axes.T
    light = 0.36 + 0.62 * (normals @ _KEY_LIGHT).clip(0) + 0.2 * (normals @ _FILL_LIGHT).clip(0)
    pixels = np.tile(np.array(BACKDROP, np.float32), (side * side, 1))
    pixels[fragments.pixels] = colours * light[:, None] ** (1 / 2.2)
    return image_of(pixels.reshape(side, side, 3)).reduce(_SUPERSAMPLING)


def photograph_pieces(pieces: Sequence[Piece], camera: Camera, size: int) -> Image.Image:
    mesh = joined([piece.mesh for piece in pieces])
    return photograph(mesh, lambda fragments: materials(pieces, mesh, fragments), camera, size)


def materials(pieces: Sequence[Piece], mesh: Mesh, fragments: Fragments) -> tuple[Floats, Floats]:
    """Returns the fragments' colours and normals. `mesh` has the pieces' faces, in order."""
    points = fragments.interpolate(mesh.vertices, mesh.faces)
    colours, normals = np.empty_like(points), unit(fragments.interpolate(mesh.normals, mesh.faces))
    ends = np.cumsum([len(piece.mesh.faces) for piece in pieces])
    owners = np.searchsorted(ends, fragments.faces, side="right")
    for number, piece in enumerate(pieces):
        if len(own := np.flatnonzero(owners == number)):
            colours[own] = piece.colour_at(points[own])
            if piece.normal_at:
                normals[own] = piece.normal_at(points[own])
    return colours.clip(0, 1), normals
