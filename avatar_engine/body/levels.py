"""anny's mesh with fewer triangles, as a progressive mesh.

Vertices are merged into their neighbours in one stored order, so those that remain keep their
UVs, skin weights and shapes on every body. `python -m avatar_engine.body.collapses` finds the order.
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np

from avatar_engine.body.anny_data import base_mesh
from avatar_engine.geometry.arrays import Indices, Mask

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


def simplified(
    faces: Indices, budget: int, unseen: Mask | None = None
) -> tuple[Indices, Indices]:
    """Returns at most `budget` faces, and which of the given ones each of them was.

    Faces with only `unseen` corners are left out.
    """

    def after(collapses: int) -> tuple[Indices, Indices]:
        a, b, c = corners = _stand_ins(collapses)[faces.T]
        kept = (a != b) & (b != c) & (c != a)
        if unseen is not None:
            kept &= ~unseen[corners].all(axis=0)
        return corners.T[kept], np.flatnonzero(kept)

    counts = range(0, len(_order()), _STEP)
    return after(_STEP * bisect_left(counts, True, key=lambda n: len(after(n)[0]) <= budget))
