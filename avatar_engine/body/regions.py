"""Which of anny's skin vertices belong to which part."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from avatar_engine.body.anny_data import SKIN_VERTICES, base_mesh, mask
from avatar_engine.geometry.arrays import Indices, Mask


@dataclass(frozen=True, eq=False)
class Regions:
    """Masks over the skin's vertices."""

    head: Mask
    """The outside of the head, with the ears and the top of the neck."""
    mouth_cavity: Mask
    eye_sockets: Mask
    ears: Mask

    head_faces: Mask
    """The triangles of the head's own UV island, as a mask over `skin_triangles`."""

    @property
    def hidden(self) -> Mask:
        """What lies inside the head."""
        return (self.mouth_cavity | self.eye_sockets) & ~self.head


@cache
def skin_triangles() -> tuple[Indices, Indices]:
    """Returns the skin's triangles, as indices into the base mesh's vertices and into its UVs."""
    return base_mesh().triangles("body")


@cache
def regions() -> Regions:
    faces, uv_faces = skin_triangles()
    uvs = base_mesh().uvs
    edges = (np.ones(faces.size), (uv_faces.ravel(), np.roll(uv_faces, 1, axis=1).ravel()))
    _, islands = sparse.csgraph.connected_components(sparse.coo_array(edges, (len(uvs),) * 2))

    def marked(corners: Mask) -> Mask:
        return np.bincount(faces[corners].ravel(), minlength=SKIN_VERTICES) > 0

    def island_at(u: float, v: float) -> Mask:
        nearest = np.abs(uvs[uv_faces[:, 0]] - (u, v)).sum(axis=1).argmin()
        return np.asarray(islands[uv_faces[:, 0]] == islands[uv_faces[nearest, 0]])

    def painted(name: str) -> Mask:
        pixels = np.asarray(mask(name))
        columns, rows = (uvs[uv_faces] * (1, -1) * len(pixels)).astype(int).transpose(2, 0, 1)
        return marked(pixels[rows, columns] > 127)

    head_faces = island_at(0.8, 0.48)
    return Regions(
        head=marked(head_faces),
        head_faces=head_faces,
        mouth_cavity=marked(island_at(0.84, 0.09)),
        eye_sockets=marked(island_at(0.04, 0.59) | island_at(0.12, 0.59)),
        ears=painted("ears"),
    )
