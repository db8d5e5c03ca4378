"""Triangle meshes. Faces wind anticlockwise, seen from outside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import fast_simplification
import numpy as np
from scipy import sparse

from avatar_engine.geometry.arrays import Floats, Indices, Mask, length, unit

_MILLIMETRES = 1000

AtPoints = Callable[[Floats], Floats]
"""A function from points [points, 3] to colours or normals [points, 3]."""


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    """The positions: [vertices, 3]."""
    faces: Indices
    """Each triangle's vertex indices: [faces, 3]."""

    @cached_property
    def face_vectors(self) -> Floats:
        """Each face's normal, as long as its area: [faces, 3]."""
        a, b, c = self.vertices[self.faces.T]
        return np.cross(b - a, c - a) / 2

    @cached_property
    def normals(self) -> Floats:
        return unit(self.summed_at_vertices(self.face_vectors))

    @cached_property
    def neighbours(self) -> sparse.csr_array:
        """A matrix that averages values over each vertex's neighbours."""
        ends = self.faces.ravel(), np.roll(self.faces, 1, axis=1).ravel()
        edges = sparse.csr_array((np.ones(self.faces.size), ends), (len(self.vertices),) * 2)
        edges = edges + edges.T
        return sparse.csr_array(edges / np.maximum(edges.sum(axis=1), 1)[:, None])

    def summed_at_vertices(self, by_face: Floats) -> Floats:
        sums = np.zeros((len(self.vertices), by_face.shape[1]))
        np.add.at(sums, self.faces, by_face[:, None])
        return sums

    def only(self, kept_faces: Mask) -> "Mesh":
        """Keeps the marked faces, and the vertices that they use."""
        used, faces = np.unique(self.faces[kept_faces], return_inverse=True)
        return Mesh(self.vertices[used], faces.reshape(-1, 3))

    def touching(self, kept_vertices: Mask) -> "Mesh":
        """Keeps the faces that have a marked vertex."""
        return self.only(np.asarray(kept_vertices[self.faces].any(axis=1)))

    def without_small_islands(self, min_area: float) -> "Mesh":
        _, islands = sparse.csgraph.connected_components(self.neighbours, directed=False)
        by_face = islands[self.faces[:, 0]]
        return self.only(np.bincount(by_face, length(self.face_vectors))[by_face] >= min_area)

    def decimated(self, max_faces: int) -> "Mesh":
        if len(self.faces) <= max_faces:
            return self
        # The library's error thresholds are absolute, and too coarse for a body in metres.
        vertices, faces = fast_simplification.simplify(
            self.vertices.astype(np.float64) * _MILLIMETRES, self.faces, target_count=max_faces
        )
        mesh = Mesh(vertices / _MILLIMETRES, faces)
        return mesh.only(length(mesh.face_vectors) > 1e-11)

    def sampled_points(self, spacing: float) -> tuple[Floats, Floats]:
        """Returns points that cover every face with no gap over `spacing`, and their normals."""
        corners = self.vertices[self.faces]
        longest = length(corners - np.roll(corners, 1, axis=1)).max(axis=1)
        cuts = np.ceil(longest / spacing).clip(1).astype(int)
        points, normals = [], []
        for count in np.unique(cuts):
            first, second = np.triu_indices(count)
            barycentric = (np.stack([first, second - first, count - 1 - second], 1) + 1 / 3) / count
            points.append((barycentric @ corners[cuts == count]).reshape(-1, 3))
            normals.append(unit(self.face_vectors[cuts == count]).repeat(len(barycentric), axis=0))
        return np.concatenate(points), np.concatenate(normals)


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes]),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]),
    )


@dataclass(frozen=True, eq=False)
class Piece:
    """A coloured surface, before it is baked into an avatar."""

    mesh: Mesh
    colour_at: AtPoints
    """Gives its colours, as sRGB from 0 to 1."""
    normal_at: AtPoints | None = None
    """Gives its normals, where they hold more detail than the mesh."""
    detail: Floats | float = 1.0
    """Its relative texel density: one number, or one for each face."""
    weights: Floats | None = None
    """Its skin weights [vertices, bones]. Without them it follows the body under it."""
