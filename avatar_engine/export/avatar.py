"""A finished avatar: textured parts on one skeleton."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from avatar_engine.body.body import Skeleton
from avatar_engine.geometry.arrays import UP, Floats, dot, reject, unit
from avatar_engine.geometry.mesh import Mesh, joined
from avatar_engine.geometry.raster import Fragments
from avatar_engine.geometry.studio import materials
from avatar_engine.geometry.texture import Texture, is_solid, sampled


@dataclass(frozen=True, eq=False)
class NormalMap:
    texture: Texture
    """Tangent-space normals, with green towards the picture's top."""
    tangents: Floats
    """The direction of the texture's right, and the handedness, as in glTF: [vertices, 4]."""


@dataclass(frozen=True, eq=False)
class Part:
    """A skinned mesh with one material. Its vertices are doubled along the texture's seams."""

    name: str
    mesh: Mesh
    normals: Floats
    uvs: Floats
    texture: Texture
    """The base colour, as sRGB."""
    weights: Floats
    """The skin weights: [vertices, bones]."""
    shapes: Mapping[str, Floats] = field(default_factory=dict)
    """How far each blend shape moves each vertex: [vertices, 3]."""
    normal_map: NormalMap | None = None
    roughness: float = 0.8
    metallic: float = 0.0
    two_sided: bool = False

    def material(self, fragments: Fragments) -> tuple[Floats, Floats]:
        """Returns each fragment's colour, and its normal after normal mapping."""
        uvs = fragments.interpolate(self.uvs, self.mesh.faces)
        normals = unit(fragments.interpolate(self.normals, self.mesh.faces))
        if self.normal_map:
            tangents = fragments.interpolate(self.normal_map.tangents, self.mesh.faces)
            bumps = 2 * sampled(self.normal_map.texture.pixels, uvs) - 1
            normals = unit(np.einsum("fa,fav->fv", bumps, tangent_frames(normals, tangents)))
        return sampled(self.texture.pixels, uvs)[:, :3], normals

    def without_holes(self, fragments: Fragments) -> Fragments:
        if not self.texture.has_holes:
            return fragments
        uvs = fragments.interpolate(self.uvs, self.mesh.faces)
        return fragments.take(is_solid(self.texture.pixels, uvs))

    def normal_offsets(self, offsets: Floats) -> Floats:
        """Returns how the normals change when the vertices move by `offsets`."""
        mesh, copies = self.mesh.welded
        moved = np.flatnonzero(dot(offsets, offsets))
        vertices, near = mesh.vertices.copy(), np.zeros(len(mesh.vertices))
        vertices[copies[moved]] += offsets[moved]
        near[copies[moved]] = 1
        # Most shapes are small, so only the faces within two edges of a moved vertex are used.
        near = mesh.neighbours @ near > 0
        faces = mesh.faces[np.logical_or.reduce(near[mesh.faces.T])]
        changes = (Mesh(vertices, faces).normals - mesh.normals) * near[:, None]
        return changes.take(copies, axis=0)

    def shaped(self, expression: Mapping[str, float]) -> "Part":
        """Returns the part with blend shapes applied for good, by their weights."""
        moves = [expression[name] * by for name, by in self.shapes.items() if expression.get(name)]
        if not moves:
            return self
        offsets = np.sum(moves, axis=0)
        normals = unit(self.normals + self.normal_offsets(offsets))
        return replace(
            self, mesh=Mesh(self.mesh.vertices + offsets, self.mesh.faces), normals=normals
        )

    def posed(self, skeleton: Skeleton, rotations: Floats, root: Floats) -> "Part":
        turns = (self.weights @ rotations.reshape(-1, 9)).reshape(-1, 3, 3).astype(np.float32)

        def turned(vectors: Floats) -> Floats:
            return np.einsum("vij,vj->vi", turns, vectors)

        normal_map = self.normal_map
        if normal_map:
            right, handedness = np.split(normal_map.tangents, [3], axis=1)
            normal_map = replace(normal_map, tangents=np.hstack([unit(turned(right)), handedness]))
        vertices = skeleton.skin(self.mesh.vertices, self.weights, rotations, root)
        return replace(
            self,
            mesh=Mesh(vertices, self.mesh.faces),
            normals=unit(turned(self.normals)),
            shapes={name: turned(offsets) for name, offsets in self.shapes.items()},
            normal_map=normal_map,
        )


@dataclass(frozen=True, eq=False)
class Avatar:
    parts: Sequence[Part]
    skeleton: Skeleton
    expression: Mapping[str, float] = field(default_factory=dict)
    """The blend shapes' weights at rest, by name. Those that it leaves out are 0."""

    @cached_property
    def mesh(self) -> Mesh:
        """All the parts as one mesh."""
        return joined([part.mesh for part in self.parts])

    @cached_property
    def weights(self) -> Floats:
        return np.concatenate([part.weights for part in self.parts])

    @property
    def shape_names(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts for name in part.shapes))

    def material(self, fragments: Fragments) -> tuple[Floats, Floats]:
        """Returns the colours and normals of fragments of `mesh`."""
        return materials(self.parts, fragments)

    def showing(self, **expression: float) -> "Avatar":
        return replace(self, expression=expression)

    def frozen(self) -> "Avatar":
        """Returns the avatar with its expression in its vertices, and no blend shapes."""
        parts = [replace(part.shaped(self.expression), shapes={}) for part in self.parts]
        return Avatar(parts, self.skeleton)

    def posed(self, rotations: Floats, root: Floats) -> "Avatar":
        """Returns the avatar with a pose as its rest pose."""
        return replace(
            self,
            parts=[part.posed(self.skeleton, rotations, root) for part in self.parts],
            skeleton=replace(self.skeleton, joints=self.skeleton.posed_joints(rotations, root)),
        )


def grounded(avatar: Avatar) -> Avatar:
    """Moves an avatar so that its lowest point is on the ground."""
    drop = avatar.mesh.vertices[:, 1].min() * UP
    return replace(
        avatar,
        parts=[replace(p, mesh=Mesh(p.mesh.vertices - drop, p.mesh.faces)) for p in avatar.parts],
        skeleton=replace(avatar.skeleton, joints=avatar.skeleton.joints - drop),
    )


def tangent_frames(normals: Floats, tangents: Floats) -> Floats:
    """Returns each point's tangent, bitangent and normal as rows: [points, 3, 3]."""
    right = unit(reject(tangents[:, :3], normals))
    return np.stack([right, np.cross(normals, right) * np.sign(tangents[:, 3:]), normals], axis=1)
