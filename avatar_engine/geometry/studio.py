"""Lit pictures of surfaces, for people to look at."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.lighting import KEY, ambient_openness, key_visibility, lit, smoothed
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.raster import Fragments, depths, nearest, projected
from avatar_engine.geometry.texture import eight_bit

BACKDROP = (0.90, 0.93, 0.95)
_SUPERSAMPLING = 2
_FAR = 1000.0
_TURNED_AWAY = -0.3
"""A two-sided surface whose normal points further from the viewer shows its other side."""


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
    fragments, depth = seen(surfaces, camera, side)
    colours, normals = materials(surfaces, fragments)
    normals = normals @ camera.axes.T.astype(np.float32)
    finishes = np.repeat(
        np.array([(s.roughness, s.metallic, s.two_sided) for s in surfaces], np.float32),
        [len(surface.mesh.faces) for surface in surfaces],
        axis=0,
    ).take(fragments.faces, axis=0)
    normals[(finishes[:, 2] > 0) & (normals[:, 2] < _TURNED_AWAY)] *= -1

    def spread(values: Floats, elsewhere: ArrayLike) -> Floats:
        picture = np.full((side * side, *values.shape[1:]), elsewhere, np.float32)
        picture[fragments.pixels] = values
        return picture.reshape(side, side, *values.shape[1:])

    # Shadows are soft, so one sample in each pixel will do.
    coarse = np.s_[::_SUPERSAMPLING, ::_SUPERSAMPLING]
    depth_map = spread(depth, _FAR)[coarse].copy()
    shades = _shades(surfaces, camera, depth_map, spread(normals, 0)[coarse].copy())
    rows, columns = np.divmod(fragments.pixels, side)
    places = rows // _SUPERSAMPLING * size + columns // _SUPERSAMPLING
    openness, unshadowed = smoothed(shades, depth_map, camera.height / size, places, depth)
    colours = lit(colours, normals, finishes[:, :2], openness, unshadowed)
    return image_of(spread(colours, BACKDROP)).reduce(_SUPERSAMPLING)


def _shades(surfaces: Sequence[Surface], camera: Camera, depth: Floats, normals: Floats) -> Floats:
    """Returns the shares of ambient light and of key light at each pixel: [2, size, size]."""
    size = len(depth)
    steps = (
        ((np.arange(size) + 0.5 / _SUPERSAMPLING) / size - 0.5) * camera.height / camera.distance
    )
    points = np.dstack([steps * depth, -steps[:, None] * depth, -depth]).astype(np.float32)
    x, y, z = KEY @ camera.axes
    angles = math.degrees(math.atan2(x, z)), math.degrees(math.asin(y))
    lamp = Camera.framing(np.array(camera.target), 1.2 * camera.height, *angles, 10)
    side = size // 2 + 1
    found, distances = seen(surfaces, lamp, side)
    shadow_map = np.full((side, side), _FAR, np.float32)
    shadow_map.flat[found.pixels] = distances
    from_key = lamp.project(points.reshape(-1, 3) @ camera.axes + camera.position, side)
    from_key = from_key.reshape(points.shape).astype(np.float32)
    from_key[depth == _FAR] = 0
    openness = ambient_openness(points, normals, camera.height / size)
    return np.stack([openness, key_visibility(from_key, shadow_map, lamp.height / side, normals)])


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
