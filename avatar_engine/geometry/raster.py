"""A rasteriser in numpy, which finds the triangle under each pixel with no OpenGL."""

from dataclasses import dataclass

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices, Mask, dot
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh

_NEAREST = 0.01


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
        corners = by_vertex.astype(np.float32)[faces].take(self.faces, axis=0)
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
    first = np.where(slope > 0, zero_at, -np.inf).max(axis=1)
    spans, columns = _spans(first, np.where(slope < 0, zero_at, np.inf).min(axis=1), size)
    barycentric = start[spans] + slope[spans] * (columns[:, None] + 0.5)
    return Fragments(rows[spans] * size + columns, faces[spans], barycentric.astype(np.float32))


def visible(mesh: Mesh, camera: Camera, size: int) -> Fragments:
    """Returns the fragment of the nearest front face at each pixel that has one."""
    corners = camera.project(mesh.vertices, size)[mesh.faces]
    facing = dot(mesh.face_vectors, camera.position - mesh.vertices[mesh.faces[:, 0]]) > 0
    drawn = np.flatnonzero(facing & (corners[..., 2].min(axis=1) > _NEAREST))
    found = rasterise(corners[drawn, :, :2], size)
    faces = drawn[found.faces]
    # Interpolation is perspective-correct: it is value / depth that is linear on the screen.
    barycentric = found.barycentric / corners[faces, :, 2].astype(np.float32)
    inv_depth = barycentric.sum(axis=1)
    nearest = np.zeros(size * size, np.float32)
    np.maximum.at(nearest, found.pixels, inv_depth)
    front = np.flatnonzero(inv_depth == nearest[found.pixels])
    front = front[np.unique(found.pixels[front], return_index=True)[1]]
    return Fragments(found.pixels[front], faces[front], barycentric[front] / inv_depth[front, None])


def _spans(low: Floats, high: Floats, size: int) -> tuple[Indices, Indices]:
    """Returns the range's index and the pixel, for each pixel whose centre is in each range."""
    first, end = (np.ceil(edge - 0.5).clip(0, size).astype(np.int32) for edge in (low, high))
    counts = np.maximum(end - first, 0)
    ranges = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return ranges, np.arange(len(ranges)) + (first - np.cumsum(counts) + counts)[ranges]
