"""Carrying what was made on the reference body to any other of anny's bodies."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.body import Body
from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, Indices, Mask, length, smoothstep
from avatar_engine.geometry.mesh import Mesh

_NEAR, _FAR = 6, 24
"""How many vertices a point follows, when it is close to the skin and when it is far from it."""
_FAR_SPACING = 0.025
_FAR_FROM = (0.008, 0.05)


@dataclass(frozen=True, eq=False)
class Binding:
    """Points that each follow a weighted mean of skin vertices, at a distance that scales with the
    body. It depends on no person, so it may be cached with what it binds.
    """

    shares: sparse.csr_array
    """[points, skin vertices]"""
    offsets: Floats

    @classmethod
    def of(cls, points: Floats, among: Mask | None = None) -> "Binding":
        """Binds points on the reference body to its outer skin, or to the vertices `among`."""
        skin = reference_body().mesh.vertices
        near, far = _outer_anchors() if among is None else _anchors(among)
        shares, distances = near.shares(points, _NEAR)
        # What stands off the skin, such as a skirt, would otherwise copy every bump under it.
        away = smoothstep(distances, *_FAR_FROM)[:, None]
        if away.any():
            shares = sparse.csr_array(shares * (1 - away) + far.shares(points, _FAR)[0] * away)
        return cls(shares, points - shares @ skin)

    def points(self, body: Body) -> Floats:
        scales = self.shares @ _local_scales(body)
        return np.asarray(self.shares @ body.mesh.vertices + scales[:, None] * self.offsets)

    def weights(self, body: Body) -> Floats:
        return np.asarray(self.shares @ body.weights, np.float32)

    def shapes(self, body: Body) -> dict[str, Floats]:
        return body.shapes.carried(self.shares)


def _local_scales(body: Body) -> Floats:
    """Returns how much larger than the reference the body is round each vertex."""
    reference = reference_body()
    # A bone's skin is as much larger as the root of its area is.
    areas = _vertex_areas(body.mesh) @ body.weights + 1e-12
    return np.asarray(body.weights @ np.sqrt(areas / _reference_areas(reference)))


@cache
def _reference_areas(reference: Body) -> Floats:
    return np.asarray(_vertex_areas(reference.mesh) @ reference.weights + 1e-12)


def _vertex_areas(mesh: Mesh) -> Floats:
    return np.bincount(mesh.faces.ravel(), length(mesh.face_vectors).repeat(3)).astype(np.float32)


class _Anchors:
    def __init__(self, vertices: Indices) -> None:
        self._vertices = vertices
        self._tree = KDTree(reference_body().mesh.vertices[vertices])

    def shares(self, points: Floats, count: int) -> tuple[sparse.csr_array, Floats]:
        """Returns Franke and Little's weights, which fall to zero at the first neighbour left out
        and so change smoothly from point to point, and each point's distance to the nearest.
        """
        count = min(count, len(self._vertices) - 1)
        distances, nearest = self._tree.query(points, count + 1)
        shares = (1 / (distances[:, :-1] + 1e-4) - 1 / (distances[:, -1:] + 1e-4)) ** 2 + 1e-12
        shares /= shares.sum(axis=1, keepdims=True)
        rows = (shares.ravel(), self._vertices[nearest[:, :-1]].ravel())
        starts = np.arange(len(points) + 1) * count
        size = (len(points), len(reference_body().mesh.vertices))
        return sparse.csr_array((*rows, starts), size), distances[:, 0]


def _anchors(among: Mask) -> tuple[_Anchors, _Anchors]:
    vertices = np.flatnonzero(among)
    cells = np.rint(reference_body().mesh.vertices[vertices] / _FAR_SPACING) @ (1, 1e3, 1e6)
    return _Anchors(vertices), _Anchors(vertices[np.unique(cells, return_index=True)[1]])


@cache
def _outer_anchors() -> tuple[_Anchors, _Anchors]:
    return _anchors(~(regions().hidden | regions().ears))
