"""A rasteriser in numpy, which finds the triangle under each pixel with no OpenGL."""

from dataclasses import dataclass

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices, Mask, dot
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh

_NEAREST = 0.01
_NUDGE = 1e-7
"""Moves edges off the pixels' centres, where rounding could leave a pixel out of both faces."""


@dataclass(frozen=True, eq=False)
class Fragments:
    pixels: Indices
    """Each fragment's pixel, as row × size + column."""
    faces: Indices
    barycentric: Floats
    """Each fragment's coordinates within its face: [fragments, 3]."""

    def take(self, kept: Indices | Mask) -> "Fragments":
        return Fragments(self.pixels[kept], self.faces[kept], self.barycentric[kept])

    def interpolate(self, by_vertex: Floats, faces: Indices) -> Floats:
        """Interpolates values [vertices, channels] at the fragments: [fragments, channels]."""
        return self.between(by_vertex[faces])

    def between(self, by_corner: Floats) -> Floats:
        """Interpolates values [faces, 3, channels] at the fragments: [fragments, channels]."""
        corners = by_corner.astype(np.float32, copy=False).take(self.faces, axis=0)
        return np.einsum("fc,fcv->fv", self.barycentric, corners)


def rasterise(corners: Floats, size: int) -> Fragments:
    """Returns a fragment for every pixel centre in every triangle [faces, 3, column and row]."""
    x, y = corners.transpose(2, 0, 1)
    x1, x2, y1, y2 = (np.roll(axis, -by, axis=1) for axis in (x, y) for by in (1, 2))
    area = (x1 * y2 - x2 * y1).sum(axis=1, keepdims=True)
    flat = np.abs(area[:, 0]) < 1e-9
    area[flat] = 1
    # Each barycentric coordinate is linear in the column and the row.
    per_column, per_row, base = (y1 - y2) / area, (x2 - x1) / area, (x1 * y2 - x2 * y1) / area
    faces, rows = _spans(y.min(axis=1), np.where(flat, -1, y.max(axis=1)), size)
    slope, start = per_column[faces], base[faces] + per_row[faces] * (rows[:, None] + 0.5)
    with np.errstate(divide="ignore", invalid="ignore"):
        zero_at = -start / slope
    first = np.where(slope > 0, zero_at, -np.inf).max(axis=1) - _NUDGE
    spans, columns = _spans(first, np.where(slope < 0, zero_at, np.inf).min(axis=1) - _NUDGE, size)
    barycentric = start[spans] + slope[spans] * (columns[:, None] + 0.5)
    return Fragments(rows[spans] * size + columns, faces[spans], barycentric.astype(np.float32))


def visible(mesh: Mesh, camera: Camera, size: int) -> Fragments:
    """Returns the fragment of the nearest front face at each pixel that has one."""
    found = projected(mesh, camera, size)
    return found.take(nearest(found.pixels, depths(found, mesh, camera), size))


def projected(mesh: Mesh, camera: Camera, size: int, two_sided: bool = False) -> Fragments:
    """Returns the fragments of every face that looks at the camera, hidden or not."""
    corners = camera.project(mesh.vertices, size)[mesh.faces]
    drawn = np.flatnonzero(
        (two_sided | facing(mesh, camera))
        & (corners[..., 2].min(axis=1) > _NEAREST)
        & ((corners[..., :2].max(axis=1) > 0) & (corners[..., :2].min(axis=1) < size)).all(axis=1)
    )
    found = rasterise(corners[drawn, :, :2], size)
    # Interpolation is perspective-correct: it is value / depth that is linear on the screen.
    barycentric = found.barycentric / corners[drawn, :, 2].astype(np.float32).take(found.faces, 0)
    barycentric /= (barycentric @ np.ones(3, np.float32))[:, None]
    return Fragments(found.pixels, drawn[found.faces], barycentric)


def facing(mesh: Mesh, camera: Camera) -> Mask:
    return dot(mesh.face_vectors, camera.position - mesh.vertices[mesh.faces[:, 0]]) > 0


def depths(fragments: Fragments, mesh: Mesh, camera: Camera) -> Floats:
    by_vertex = (camera.position - mesh.vertices) @ camera.axes[2]
    return fragments.interpolate(by_vertex[:, None], mesh.faces)[:, 0]


def nearest(pixels: Indices, depth: Floats, size: int) -> Indices:
    """Returns the index of the nearest fragment at each pixel that has one."""
    least, winners = np.full(size * size, np.inf, depth.dtype), np.full(size * size, -1)
    np.minimum.at(least, pixels, depth)
    front = np.flatnonzero(depth == least[pixels])
    winners[pixels[front]] = front
    return winners[winners >= 0]


def _spans(low: Floats, high: Floats, size: int) -> tuple[Indices, Indices]:
    """Returns the range's index and the pixel, for each pixel whose centre is in each range."""
    first, end = (np.ceil(edge - 0.5).clip(0, size).astype(np.int32) for edge in (low, high))
    counts = np.maximum(end - first, 0)
    ranges = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return ranges, np.arange(len(ranges)) + (first - np.cumsum(counts) + counts)[ranges]
