"""anny's mesh with fewer triangles, as a progressive mesh.

Vertices are merged into their neighbours in one stored order, so those that remain keep their
UVs, skin weights and shapes on every body. `python -m avatar_engine.body.collapses` writes it.
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np

from avatar_engine.body.anny_data import base_mesh
from avatar_engine.geometry.arrays import Indices, Mask, length

ORDER_FILE = Path(__file__).with_name("collapses.npy")
_STEP = 16


@cache
def _order() -> Indices:
    """Returns the vertex that goes and the one that takes its place: [collapses, 2]."""
    return np.asarray(np.load(ORDER_FILE), np.int32)


def _stand_ins(collapses: int) -> Indices:
    stand_ins = np.arange(len(base_mesh().vertices))
    gone, kept = _order()[:collapses].T
    stand_ins[gone] = kept
    while ((further := stand_ins[stand_ins]) != stand_ins).any():
        stand_ins = further
    return stand_ins


def simplified_group(
    group: str, budget: int, unseen: Mask | None = None
) -> tuple[Indices, Indices, Indices]:
    """Returns a group of the base mesh in at most `budget` triangles, less those that have only
    `unseen` corners: the vertices that remain, the faces among them, and the faces' UV indices.
    """
    base = base_mesh()
    faces, uv_faces = _triangles(group)

    def after(collapses: int) -> tuple[Indices, Mask]:
        a, b, c = corners = _stand_ins(collapses)[faces.T]
        kept = (a != b) & (b != c) & (c != a)
        return corners.T, kept if unseen is None else kept & ~unseen[corners].all(axis=0)

    counts = range(0, len(_order()), _STEP)
    corners, kept = after(
        _STEP * bisect_left(counts, True, key=lambda n: after(n)[1].sum() <= budget)
    )
    # A vertex on a seam has several UVs, and a corner takes the one on its own side.
    choices = _uv_choices(group)[corners[kept]]
    nearest = length(base.uvs[choices] - base.uvs[uv_faces[kept], None]).argmin(axis=-1)
    used, renumbered = np.unique(corners[kept], return_inverse=True)
    return (
        used,
        renumbered.reshape(-1, 3),
        np.take_along_axis(choices, nearest[..., None], -1)[..., 0],
    )


@cache
def _triangles(group: str) -> tuple[Indices, Indices]:
    return base_mesh().triangles(group)


@cache
def _uv_choices(group: str) -> Indices:
    """Returns each vertex's UV indices, with repeats: [vertices, 4]."""
    faces, uv_faces = _triangles(group)
    count = len(base_mesh().uvs)
    vertices, uvs = np.divmod(np.unique(faces * count + uv_faces), count)
    first, end = (
        np.searchsorted(vertices, np.arange(len(base_mesh().vertices)), side)
        for side in ("left", "right")
    )
    return uvs[np.minimum(first[:, None] + np.arange(4), end[:, None] - 1)]
