"""A finished avatar, and baking one from coloured surfaces."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from avatar_engine.body.body import Body
from avatar_engine.body.bones import Skeleton, turned
from avatar_engine.export.atlas import filled, unwrap
from avatar_engine.export.skin import borrowed_weights, strongest
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, across, dot, length, unit
from avatar_engine.geometry.mesh import Mesh, Piece, joined
from avatar_engine.geometry.raster import Fragments
from avatar_engine.geometry.studio import materials

_LEAST_RISE = 0.35
"""How far a mapped normal must still point out of its face."""


@dataclass(frozen=True, eq=False)
class Avatar:
    mesh: Mesh
    normals: Floats
    tangents: Floats
    """[vertices, 4]: towards the texture's right, and a sign, as in glTF."""
    uvs: Floats
    texture: Floats
    """[size, size, 3]: sRGB from 0 to 1."""
    normal_map: Floats
    """[size, size, 3]: from 0 to 1, with green towards the picture's top."""
    skeleton: Skeleton
    weights: Floats
    """[vertices, bones]"""

    def tangent_frames(self, found: Fragments) -> Floats:
        """→ [fragments, tangent, bitangent and normal, 3]"""
        normals = unit(found.blend(self.normals, self.mesh.faces))
        tangents = found.blend(self.tangents, self.mesh.faces)
        right = unit(across(tangents[:, :3], normals))
        return np.stack([right, np.cross(normals, right) * np.sign(tangents[:, 3:]), normals], 1)

    def material(self, found: Fragments) -> tuple[Floats, Floats]:
        uvs = found.blend(self.uvs, self.mesh.faces)
        bends = 2 * _looked_up(self.normal_map, uvs) - 1
        normals = np.einsum("fa,fav->fv", bends, self.tangent_frames(found))
        return _looked_up(self.texture, uvs), unit(normals)

    def posed(self, turns: Floats, root: Floats) -> "Avatar":
        vertices = self.skeleton.skin(self.mesh.vertices, self.weights, turns, root)
        tangents = turned(self.tangents[:, :3], self.weights, turns)
        return replace(
            self,
            mesh=Mesh(vertices, self.mesh.faces),
            normals=turned(self.normals, self.weights, turns),
            tangents=np.concatenate([tangents, self.tangents[:, 3:]], axis=1),
        )


def bake(pieces: Sequence[Piece], body: Body, texture_size: int) -> Avatar:
    whole = joined([piece.mesh for piece in pieces])
    detail = [np.broadcast_to(piece.detail, len(piece.mesh.faces)) for piece in pieces]
    atlas = unwrap(whole, np.concatenate(detail), texture_size)
    weights = [
        borrowed_weights(piece.mesh, body) if piece.weights is None else piece.weights
        for piece in pieces
    ]
    mesh = Mesh(whole.vertices[atlas.sources], atlas.faces)
    normals = _or_else(whole.normals[atlas.sources], UP)
    texels = atlas.texels(texture_size)
    colours, relief = materials(pieces, whole, texels)
    avatar = Avatar(
        mesh,
        normals,
        _tangents(mesh, normals, atlas.uvs),
        atlas.uvs,
        np.empty(0),
        np.empty(0),
        body.skeleton,
        strongest(np.concatenate(weights))[atlas.sources],
    )
    bends = np.einsum("fav,fv->fa", avatar.tangent_frames(texels), relief)
    bends[:, 2] = bends[:, 2].clip(_LEAST_RISE)
    maps = filled(texels, np.concatenate([colours, unit(bends) / 2 + 0.5], axis=1), texture_size)
    return replace(avatar, texture=maps[..., :3], normal_map=maps[..., 3:])


def grounded(avatar: Avatar) -> Avatar:
    drop = avatar.mesh.vertices[:, 1].min() * UP
    return replace(
        avatar,
        mesh=Mesh(avatar.mesh.vertices - drop, avatar.mesh.faces),
        skeleton=replace(avatar.skeleton, joints=avatar.skeleton.joints - drop),
    )


def _tangents(mesh: Mesh, normals: Floats, uvs: Floats) -> Floats:
    (edge1, edge2), (step1, step2) = (
        values[mesh.faces.T[1:]] - values[mesh.faces[:, 0]] for values in (mesh.vertices, uvs)
    )
    sign = np.sign(step1[:, :1] * step2[:, 1:] - step2[:, :1] * step1[:, 1:])
    right = mesh.summed_at_vertices(sign * (edge1 * step2[:, 1:] - edge2 * step1[:, 1:]))
    down = mesh.summed_at_vertices(sign * (edge2 * step1[:, :1] - edge1 * step2[:, :1]))
    any_tangent = _or_else(unit(np.cross(normals, FORWARD)), LEFT)
    right = _or_else(unit(across(unit(right), normals)), any_tangent)
    handed = np.where(dot(np.cross(normals, right), down) > 0, -1, 1)
    return np.concatenate([right, handed[:, None]], axis=1)


def _or_else(directions: Floats, spare: Floats) -> Floats:
    """Slivers have no direction, and glTF wants unit vectors everywhere."""
    return np.where(length(directions)[:, None] > 0.999, directions, spare)


def _looked_up(picture: Floats, uvs: Floats) -> Floats:
    places = (uvs[:, ::-1] * picture.shape[:2] - 0.5).T
    channels = picture.transpose(2, 0, 1)
    return np.stack(
        [ndimage.map_coordinates(c, places, order=1, mode="nearest") for c in channels], 1
    )
