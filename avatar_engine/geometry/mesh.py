"""Triangle meshes. Faces wind anticlockwise, seen from outside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import fast_simplification
import numpy as np
from scipy import sparse

from avatar_engine.geometry.arrays import Floats, Indices, Mask, length, unit
from avatar_engine.geometry.texture import Pixels, is_solid, sampled

if TYPE_CHECKING:
    from avatar_engine.geometry.raster import Fragments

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

    @cached_property
    def welded(self) -> tuple["Mesh", Indices]:
        """The mesh with one vertex in each place, and each vertex's index in that mesh."""
        rows = np.ascontiguousarray(self.vertices, np.float32) + np.float32(0)  # -0 becomes 0
        _, firsts, copies = np.unique(rows.view("V12")[:, 0], True, True)
        return Mesh(self.vertices[firsts], copies[self.faces]), copies

    def summed_at_vertices(self, by_face: Floats) -> Floats:
        corners, count = self.faces.ravel(), len(self.vertices)
        return np.stack([np.bincount(corners, c.repeat(3), count) for c in by_face.T], axis=1)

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

    def samples(self, spacing: float) -> tuple[Indices, Floats]:
        """Returns faces and barycentric coordinates that leave no gap over `spacing`."""
        corners = self.vertices[self.faces]
        longest = length(corners - np.roll(corners, 1, axis=1)).max(axis=1)
        cuts = np.ceil(longest / spacing).clip(1).astype(int)
        faces, coordinates = [], []
        for count in np.unique(cuts):
            first, second = np.triu_indices(count)
            barycentric = (np.stack([first, second - first, count - 1 - second], 1) + 1 / 3) / count
            alike = np.flatnonzero(cuts == count)
            faces.append(alike.repeat(len(barycentric)))
            coordinates.append(np.tile(barycentric, (len(alike), 1)))
        return np.concatenate(faces), np.concatenate(coordinates)

    def sampled_points(self, spacing: float) -> tuple[Floats, Floats]:
        """Returns points that cover every face with no gap over `spacing`, and their normals."""
        faces, barycentric = self.samples(spacing)
        points = np.einsum("fc,fcv->fv", barycentric, self.vertices[self.faces][faces])
        return points, unit(self.face_vectors)[faces]


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes]),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]),
    )


def _grey(points: Floats) -> Floats:
    return np.full(points.shape, 0.5)


@dataclass(frozen=True, eq=False)
class Piece:
    """A coloured surface, before it is baked into a part of an avatar."""

    mesh: Mesh
    colour_at: AtPoints = _grey
    """Gives its colours, as sRGB from 0 to 1, unless it has a `texture`."""
    normal_at: AtPoints | None = None
    """Gives its normals: a normal map's or, if it has a `texture`, its vertices'."""
    detail: Floats | float = 1.0
    """Its relative texel density: one number, or one for each face."""
    weights: Floats | None = None
    """Its skin weights [vertices, bones]. Without them it follows the body under it."""
    _: KW_ONLY
    name: str = "Body"
    shapes: Mapping[str, Floats] = field(default_factory=dict)
    """How far each blend shape moves each vertex: [vertices, 3]."""
    uvs: Floats | None = None
    """Texture coordinates from the picture's top left corner, which save unwrapping it.

    They are [vertices, 2] or, where a smooth surface has seams, [faces, 3, 2].
    """
    texture: Floats | Pixels | None = None
    """Its sRGB colours at the `uvs`: [rows, columns, 3 or 4]. An alpha under a half is a hole."""
    texture_size: int | None = None
    """The side of the texture that is painted from `colour_at`, if not the avatar's usual one."""
    roughness: float = 0.8
    metallic: float = 0.0
    two_sided: bool = False

    @property
    def corner_uvs(self) -> Floats | None:
        if self.uvs is None or self.uvs.ndim == 3:
            return self.uvs
        return self.uvs[self.mesh.faces]

    @cached_property
    def normals(self) -> Floats:
        if self.normal_at and self.texture is not None:
            return unit(self.normal_at(self.mesh.vertices))
        return self.mesh.normals

    def material(self, fragments: "Fragments") -> tuple[Floats, Floats]:
        """Returns the fragments' colours and normals."""
        normals = unit(fragments.interpolate(self.normals, self.mesh.faces))
        if self.texture is not None:
            return sampled(self.texture[..., :3], self._uvs_at(fragments)), normals
        points = fragments.interpolate(self.mesh.vertices, self.mesh.faces)
        normals = self.normal_at(points) if self.normal_at else normals
        return self.colour_at(points).clip(0, 1), normals

    def without_holes(self, fragments: "Fragments") -> "Fragments":
        if self.texture is None or self.texture.shape[2] == 3:
            return fragments
        return fragments.take(is_solid(self.texture, self._uvs_at(fragments)))

    def _uvs_at(self, fragments: "Fragments") -> Floats:
        assert self.corner_uvs is not None
        return fragments.between(self.corner_uvs)
