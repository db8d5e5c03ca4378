"""Lit pictures of surfaces, for people to look at."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from PIL import Image

from avatar_engine.geometry.arrays import Floats, Indices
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
    shades = _shades(surfaces, camera, size, fragments.pixels, depth, normals)
    pixels = np.tile(np.array(BACKDROP, np.float32), (side * side, 1))
    pixels[fragments.pixels] = lit(colours, normals, finishes[:, :2], *shades)
    return image_of(pixels.reshape(side, side, 3)).reduce(_SUPERSAMPLING)


def _shades(
    surfaces: Sequence[Surface],
    camera: Camera,
    size: int,
    subpixels: Indices,
    depth: Floats,
    normals: Floats,
) -> tuple[Floats, Floats]:
    """Returns the shares of the ambient light and of the key light that reach each fragment."""
    rows, columns = np.divmod(subpixels, size * _SUPERSAMPLING)
    places, pixel = rows // _SUPERSAMPLING * size + columns // _SUPERSAMPLING, camera.height / size
    # Shadows are soft, so one sample in each pixel will do.
    own = nearest(places, depth, size)
    across = (np.stack([columns[own], rows[own]], axis=1) + 0.5) / _SUPERSAMPLING - size / 2
    rays = np.column_stack([across * (1, -1) * pixel / camera.distance, -np.ones(len(own))])
    points, pixels = rays * depth[own, None], np.stack(np.divmod(places[own], size), axis=1)
    lamp, shadow_map = _shadow_map(surfaces, camera, side := size // 2 + 1)
    from_key = lamp.project(points @ camera.axes + camera.position, side)
    samples = np.full((size, size, 3), (1, 1, _FAR), np.float32)
    samples[tuple(pixels.T)] = np.column_stack(
        [
            ambient_openness(points.astype(np.float32), normals[own], pixels, size, pixel),
            key_visibility(from_key, normals[own], pixels, shadow_map, lamp.height / side),
            depth[own],
        ]
    )
    return smoothed(samples, pixel, places, depth)


def _shadow_map(surfaces: Sequence[Surface], camera: Camera, size: int) -> tuple[Camera, Floats]:
    """Returns the key light as a camera, and the depths that it sees."""
    x, y, z = KEY @ camera.axes
    angles = math.degrees(math.atan2(x, z)), math.degrees(math.asin(y))
    lamp = Camera.framing(np.array(camera.target), 1.2 * camera.height, *angles, 10)
    found, depth = seen(surfaces, lamp, size)
    shadow_map = np.full((size, size), _FAR, np.float32)
    shadow_map.flat[found.pixels] = depth
    return lamp, shadow_map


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
