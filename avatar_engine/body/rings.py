"""The edge loops round anny's eyes and mouth, which are the same on every body."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from avatar_engine.body.anny_data import SKIN_VERTICES, base_mesh, offsets
from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, Indices, Mask

LID_RINGS, RIM = 10, 2
"""So many whole loops lie round an eye, from inside the lids outwards. One is the lids' edge."""
LIP_RINGS = 7
UPPER, LOWER = slice(0, 15), np.r_[0, 27:13:-1]
"""A loop's places along each lid, from the inner corner to the outer one."""


@dataclass(frozen=True, eq=False)
class Eye:
    side: str
    outward: int
    """The sign of X on this side."""
    lids: Indices
    """The vertices [LID_RINGS, 28] of each loop, from the inner corner over the top."""
    ball: Indices
    socket: Indices

    def centre(self, points: Floats) -> Floats:
        return np.asarray(points[self.ball].mean(axis=0))

    def radius(self, points: Floats) -> float:
        """Returns the radius of the eyeball that fits just behind the lids' edge."""
        reach = np.linalg.norm(points[self.lids[RIM]] - self.centre(points), axis=1)
        return 0.975 * float(np.quantile(reach, 0.25))


@cache
def quad_edges() -> sparse.csr_array:
    """Returns which of the skin's vertices share a side of a quad."""
    quads = base_mesh().quads[base_mesh().groups["body"]]
    sides = (quads.ravel(), np.roll(quads, 1, axis=1).ravel())
    return sparse.csr_array((np.ones(quads.size), sides), (SKIN_VERTICES,) * 2)


def _rings_from(cavity: Mask) -> Floats:
    seam = np.flatnonzero(cavity & regions().head)
    steps = sparse.csgraph.dijkstra(quad_edges(), indices=seam, unweighted=True, min_only=True)
    return np.where(cavity, -steps, steps)


@cache
def eye_rings() -> Floats:
    """Returns each skin vertex's loop round the nearer eye. It is negative in the socket."""
    return _rings_from(regions().eye_sockets)


@cache
def mouth_rings() -> Floats:
    """Returns each skin vertex's loop round the mouth. The lips meet at 1."""
    return _rings_from(regions().mouth_cavity)


@cache
def lower_lip() -> Mask:
    """Marks the vertices round the mouth that are below its corners, once the jaw has dropped."""
    x, y, _ = (base_mesh().vertices + offsets("jawOpen"))[:SKIN_VERTICES].T
    loop = np.flatnonzero(mouth_rings() == 1)
    return np.asarray(y < y[loop[x[loop].argmax()]])


@cache
def eyes() -> tuple[Eye, Eye]:
    return _eye("Left", 1), _eye("Right", -1)


def _eye(side: str, outward: int) -> Eye:
    base, edges = base_mesh(), quad_edges()
    rings = np.where(base.vertices[:SKIN_VERTICES, 0] * outward > 0, eye_rings(), np.inf)
    ball = base.vertices_of(f"helper-{side[0].lower()}-eye")

    def beside(vertex: int, ring: int) -> list[int]:
        neighbours = edges.indices[edges.indptr[vertex] : edges.indptr[vertex + 1]]
        return [int(other) for other in neighbours if rings[other] == ring]

    rim = np.flatnonzero(rings == RIM)
    loop = [int(rim[(base.vertices[rim, 0] * outward).argmin()])]
    loop.append(max(beside(loop[0], RIM), key=lambda vertex: base.vertices[vertex, 1]))
    while len(loop) < len(rim):
        loop += [vertex for vertex in beside(loop[-1], RIM) if vertex != loop[-2]]
    lids = {RIM: loop}
    for ring in (*range(RIM + 1, LID_RINGS), *range(RIM - 1, -1, -1)):
        lids[ring] = [beside(v, ring)[0] for v in lids[ring - 1 if ring > RIM else ring + 1]]
    ordered = np.array([lids[ring] for ring in range(LID_RINGS)])
    return Eye(side, outward, ordered, ball, np.flatnonzero(rings < 0))
