"""Surfaces swept as grids of points, which have their own UVs and so need no unwrapping."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import make_interp_spline

from avatar_engine.geometry.arrays import Floats, Mask, length, reject, unit
from avatar_engine.geometry.mesh import Mesh

MIRROR = np.array([-1, 1, 1])


@dataclass(frozen=True, eq=False)
class Paint:
    tile: Floats
    """A pattern of shades about 1, and its opacity: [rows, columns, 2]."""
    colour: str
    """A part whose colour the style gives, or a fixed colour as #rrggbb."""
    shade: float = 1


@dataclass(frozen=True, eq=False)
class Surface:
    mesh: Mesh
    normals: Floats
    uvs: Floats
    """Each vertex's place on the paint's tile, from 0 to 1: [vertices, 2]."""
    paint: Paint

    def moved_to(self, vertices: Floats) -> "Surface":
        return replace(self, mesh=Mesh(vertices, self.mesh.faces))

    def only(self, kept_faces: Mask) -> "Surface":
        used = np.unique(self.mesh.faces[kept_faces])
        return Surface(self.mesh.only(kept_faces), self.normals[used], self.uvs[used], self.paint)

    def mirrored(self) -> "Surface":
        mesh = Mesh(self.mesh.vertices * MIRROR, self.mesh.faces[:, ::-1])
        return replace(self, mesh=mesh, normals=self.normals * MIRROR)


def sheet(
    points: Floats,
    paint: Paint,
    *,
    closed: bool = False,
    repeats: int = 1,
    v: Floats | None = None,
    normals: Floats | None = None,
) -> Surface:
    """Joins grids of points [..., rows, columns, 3] into a surface.

    Seen from outside, rows run down and columns run to the right. The tile is laid across it
    `repeats` times, mirrored each time, so that a closed sheet needs no seam.
    """
    rows, columns = points.shape[-3:-1]
    index = np.arange(points.size // 3).reshape(-1, rows, columns)
    if closed:
        index = np.concatenate([index, index[..., :1]], axis=2)
    a, b, c, d = index[:, :-1, :-1], index[:, 1:, :-1], index[:, 1:, 1:], index[:, :-1, 1:]
    mesh = Mesh(points.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))
    # The tile turns back at a column, since it cannot do so within a face.
    spans = index.shape[2] - 1
    repeats = min(max(repeats, 1 + closed), spans)
    repeats -= closed and repeats % 2
    turns = np.linspace(0, spans, repeats + 1).round()
    u = np.interp(np.arange(columns), turns, np.arange(repeats + 1) % 2)
    v = np.linspace(0, 1, rows)[:, None] if v is None else v
    uvs = np.stack([np.broadcast_to(axis, points.shape[:-1]) for axis in (u, v)], axis=-1)
    normals = mesh.normals if normals is None else np.broadcast_to(normals, points.shape)
    surface = Surface(mesh, unit(normals.reshape(-1, 3)), uvs.reshape(-1, 2), paint)
    return surface.only(length(mesh.face_vectors) > 1e-9)


def tube(
    paths: Floats,
    radii: ArrayLike,
    facing: Floats,
    sides: int,
    paint: Paint,
    flattening: float = 1,
) -> Surface:
    """Sweeps a ring along paths [..., rows, 3]. The tile's left edge runs along the side that is
    `facing`, in which direction the ring is scaled by `flattening`.
    """
    outward, sideways = (axis[..., None, :] for axis in frames(paths, facing))
    angles = circle(sides)[:, None]
    ring = flattening * np.cos(angles) * outward + np.sin(angles) * sideways
    points = paths[..., None, :] + np.asarray(radii)[..., None, None] * ring
    return sheet(points, paint, closed=True)


def ball(centre: ArrayLike, radii: ArrayLike, sides: int, paint: Paint) -> Surface:
    down, around = np.meshgrid(np.linspace(0, np.pi, sides // 2 + 2), circle(sides), indexing="ij")
    rays = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], 2)
    points = np.asarray(centre)[..., None, None, :] + rays * radii
    return sheet(points, paint, closed=True, normals=rays / radii)


def frames(paths: Floats, facing: Floats) -> tuple[Floats, Floats]:
    """Returns two directions across paths: the nearest to `facing`, and one to its right."""
    heading = unit(np.gradient(paths, axis=-2))
    outward = unit(reject(np.broadcast_to(facing, paths.shape), heading))
    return outward, np.cross(outward, heading)


def circle(count: int) -> Floats:
    return np.linspace(0, 2 * np.pi, count, endpoint=False)


def spline(knots: ArrayLike, count: int) -> Floats:
    """Returns points on a smooth curve through evenly spaced knots, along their first axis."""
    knots = np.asarray(knots, float)
    curve = make_interp_spline(np.linspace(0, 1, len(knots)), knots, k=min(2, len(knots) - 1))
    return np.asarray(curve(np.linspace(0, 1, count)))


def bezier(start: Floats, bend: Floats, end: Floats, t: Floats) -> Floats:
    """Returns quadratic Bézier curves [curves, t, 3], from their three points [curves, 3]."""
    weights = np.stack([(1 - t) ** 2, 2 * t * (1 - t), t**2], axis=1)
    return weights @ np.stack([start, bend, end], axis=1)


def eased(values: Sequence[float], t: Floats) -> Floats:
    """Interpolates between values that are evenly spread from t = 0 to 1."""
    return np.interp(t, np.linspace(0, 1, len(values)), values)


def triangle_count(surfaces: Sequence[Surface]) -> int:
    return sum(len(surface.mesh.faces) for surface in surfaces)
