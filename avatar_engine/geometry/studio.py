"""Lit pictures of surfaces, for people to look at."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from PIL import Image

from avatar_engine.geometry.arrays import Floats, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.raster import Fragments, depths, nearest, projected
from avatar_engine.geometry.texture import eight_bit

BACKDROP = (0.90, 0.93, 0.95)
_KEY_LIGHT, _FILL_LIGHT = unit([-0.45, 0.55, 0.7]), unit([0.8, 0.1, 0.4])
_SUPERSAMPLING = 2


class Surface(Protocol):
    """A piece of a figure, or a part of an avatar."""

    @property
    def mesh(self) -> Mesh: ...
    @property
    def roughness(self) -> float: ...
    @property
    def metallic(self) -> float: ...
    @property
    def two_sided(self) -> bool: ...
    def material(self, fragments: Fragments) -> tuple[Floats, Floats]: ...
    def without_holes(self, fragments: Fragments) -> Fragments: ...


def image_of(pixels: Floats) -> Image.Image:
    """Rounds colours [rows, columns, RGB] from 0 to 1 to eight bits."""
    return Image.fromarray(eight_bit(pixels))


def photograph(surfaces: Sequence[Surface], camera: Camera, size: int) -> Image.Image:
    side = size * _SUPERSAMPLING
    fragments, _ = seen(surfaces, camera, side)
    colours, normals = materials(surfaces, fragments)
    normals = normals @ camera.axes.T
    light = 0.36 + 0.62 * (normals @ _KEY_LIGHT).clip(0) + 0.2 * (normals @ _FILL_LIGHT).clip(0)
    pixels = np.tile(np.array(BACKDROP, np.float32), (side * side, 1))
    pixels[fragments.pixels] = colours * light[:, None] ** (1 / 2.2)
    return image_of(pixels.reshape(side, side, 3)).reduce(_SUPERSAMPLING)


photograph_pieces = photograph


def seen(surfaces: Sequence[Surface], camera: Camera, size: int) -> tuple[Fragments, Floats]:
    """Returns the nearest fragments and their depths. Faces are numbered across the surfaces."""
    layers, start = [], 0
    for surface in surfaces:
        found = surface.without_holes(projected(surface.mesh, camera, size, surface.two_sided))
        depth = depths(found, surface.mesh, camera)
        layers.append((found.pixels, found.faces + start, found.barycentric, depth))
        start += len(surface.mesh.faces)
    pixels, faces, barycentric, depth = map(np.concatenate, zip(*layers, strict=True))
    front = nearest(pixels, depth, size)
    return Fragments(pixels, faces, barycentric).take(front), depth[front]


def materials(surfaces: Sequence[Surface], fragments: Fragments) -> tuple[Floats, Floats]:
    """Returns the colours and normals of fragments whose faces are numbered across the surfaces."""
    colours, normals = np.empty((2, len(fragments.faces), 3), np.float32)
    start = 0
    for surface in surfaces:
        end = start + len(surface.mesh.faces)
        if len(own := np.flatnonzero((fragments.faces >= start) & (fragments.faces < end))):
            found = fragments.take(own)
            local = Fragments(found.pixels, found.faces - start, found.barycentric)
            colours[own], normals[own] = surface.material(local)
        start = end
    return colours, normals
