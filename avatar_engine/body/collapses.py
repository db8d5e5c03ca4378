"""The recipe of `collapses.npy`: the order in which `levels` merges the mesh's vertices.

It is Garland and Heckbert's quadric simplification, by half-edge collapses. No library that we use
keeps the vertices, the UV seams and the symmetry, or measures the error in several expressions.
"""

import heapq

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.anny_data import SKIN_VERTICES, base_mesh, offsets
from avatar_engine.body.face_shapes import on_both_sides
from avatar_engine.body.levels import ORDER_FILE
from avatar_engine.body.regions import regions
from avatar_engine.body.rings import eye_rings, mouth_rings
from avatar_engine.geometry.arrays import Floats, Indices, dot, length, unit

_GROUPS = ("body", "helper-tongue", "helper-upper-teeth", "helper-lower-teeth")
_EXPRESSIONS: list[dict[str, float]] = [
    {},
    {"jawOpen": 0.7, "eyeBlink": 0.7},
    {"mouthSmile": 1.0, "browInnerUp": 1.0},
]
_EVENNESS = 0.002
"""The cost of moving along the surface, which keeps triangles small enough to bend."""


def _importance() -> Floats:
    """Returns how much an error at each vertex shows."""
    parts, points = regions(), reference_body().mesh.vertices
    skin = np.where(parts.head, 1.0, 0.1)
    skin[parts.head & (points[:, 2] > 0.08)] = 4
    skin[parts.ears] = 0.6
    skin[(eye_rings() > 0) & (eye_rings() < 12)] = 25
    skin[(eye_rings() > 0) & (eye_rings() < 6)] = 400
    skin[(mouth_rings() > 0) & (mouth_rings() < 8)] = 30
    skin[parts.hidden] = 0.02
    skin[np.abs(points[:, 0]) > 0.5] = 0.3
    skin[points[:, 1] < 0.08] = 0.04
    return np.pad(skin, (0, len(base_mesh().vertices) - SKIN_VERTICES), constant_values=1)


def _quadrics(poses: Floats, faces: Indices) -> Floats:
    """Returns each vertex's error quadric in each pose: [vertices, poses, 4, 4]."""
    a, b, c = poses[faces.T]
    vectors = np.cross(b - a, c - a)
    planes = np.concatenate([unit(vectors), -dot(unit(vectors), a)[..., None]], axis=-1)
    quadrics = np.zeros((*poses.shape[:2], 4, 4))
    areas = np.zeros(len(poses))
    for corner in faces.T:
        np.add.at(quadrics, corner, np.einsum("fp,fpi,fpj->fpij", length(vectors), planes, planes))
        np.add.at(areas, corner, length(vectors[:, 0]))
    for axis in np.eye(3):
        plane = np.concatenate([np.broadcast_to(axis, poses.shape), -poses @ axis[:, None]], -1)
        quadrics += _EVENNESS * np.einsum("v,vpi,vpj->vpij", areas, plane, plane)
    return np.asarray(quadrics * _importance()[:, None, None, None])


class _HalfMesh:
    """The left half of the mesh, while it is being simplified."""

    def __init__(self) -> None:
        base, rest = base_mesh(), reference_body().points
        faces, uv_faces = map(np.concatenate, zip(*map(base.triangles, _GROUPS), strict=True))
        left = base.vertices[faces, 0].min(axis=1) > -1e-6
        self.faces, uv_faces = faces[left], uv_faces[left]
        self.poses = np.stack([rest + offsets(on_both_sides(e)) for e in _EXPRESSIONS], axis=1)
        self.quadrics = _quadrics(self.poses, self.faces)
        self.round: list[set[int]] = [set() for _ in rest]
        uv_sides: dict[tuple[int, int], tuple[int, int]] = {}
        for number, (face, uvs) in enumerate(
            zip(self.faces.tolist(), uv_faces.tolist(), strict=True)
        ):
            for i in range(3):
                self.round[face[i]].add(number)
                uv_sides[face[i - 1], face[i]] = uvs[i - 1], uvs[i]
        self.seams: list[set[int]] = [set() for _ in rest]
        """Each vertex's neighbours along a UV seam or the middle line."""
        for (a, b), uv_side in uv_sides.items():
            if uv_sides.get((b, a)) != uv_side[::-1]:
                self.seams[a].add(b)
                self.seams[b].add(a)

    def neighbours(self, vertex: int) -> set[int]:
        return set(self.faces[list(self.round[vertex])].ravel().tolist()) - {vertex}

    def choices(self, vertex: int) -> list[tuple[float, int]]:
        """Returns the costs of the neighbours that a vertex may merge into, cheapest first."""
        seam = self.seams[vertex]
        others = sorted(seam if len(seam) == 2 else () if seam else self.neighbours(vertex))
        places = np.pad(self.poses[others], ((0, 0), (0, 0), (0, 1)), constant_values=1)
        quadrics = self.quadrics[vertex] + self.quadrics[others]
        costs = np.einsum("npi,npij,npj->n", places, quadrics, places)
        return sorted(zip(costs.tolist(), others, strict=True))

    def allows(self, gone: int, kept: int) -> bool:
        """Says whether a collapse leaves the surface a surface, with no face turned over."""
        shared, staying = self.round[gone] & self.round[kept], self.round[gone] - self.round[kept]
        if len(self.neighbours(gone) & self.neighbours(kept)) != len(shared) or not staying:
            return False
        faces = self.faces[list(staying)]
        a, b, c = self.poses[np.stack([faces.T, np.where(faces == gone, kept, faces).T], axis=1)]
        before, after = unit(np.cross(b - a, c - a))
        return bool(dot(before, after).min() > 0.35) and not self.seams[gone] & self.seams[kept]

    def collapse(self, gone: int, kept: int) -> None:
        for face in self.round[gone] & self.round[kept]:
            for corner in self.faces[face]:
                self.round[corner].discard(face)
        for face in self.round[gone]:
            self.faces[face, self.faces[face] == gone] = kept
        self.round[kept] |= self.round[gone]
        self.round[gone] = set()
        self.quadrics[kept] += self.quadrics[gone]
        for other in self.seams[gone] - {kept}:
            self.seams[other] ^= {gone, kept}
            self.seams[kept] ^= {gone, other}


def collapse_order() -> Indices:
    half, vertices = _HalfMesh(), base_mesh().vertices
    mirrored = KDTree(vertices).query(vertices * (-1, 1, 1))[1]
    versions = [0] * len(vertices)
    queue: list[tuple[float, int, int, int]] = []

    def offer(vertex: int) -> None:
        versions[vertex] += 1
        for cost, other in half.choices(vertex):
            heapq.heappush(queue, (cost, vertex, other, versions[vertex]))

    for vertex in np.unique(half.faces).tolist():
        offer(vertex)
    order = []
    while queue:
        _, gone, kept, version = heapq.heappop(queue)
        if version == versions[gone] and half.round[gone] and half.allows(gone, kept):
            half.collapse(gone, kept)
            # A vertex on the middle line is its own mirror image, and is listed twice.
            order += [(gone, kept), (mirrored[gone], mirrored[kept])]
            for vertex in half.neighbours(kept) | {kept}:
                offer(vertex)
    return np.array(order, np.int16)


if __name__ == "__main__":
    np.save(ORDER_FILE, collapse_order())
