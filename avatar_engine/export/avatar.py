"""A finished avatar, and baking one from coloured surfaces."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from avatar_engine.body.body import Body, Skeleton, skin_directions
from avatar_engine.export.atlas import dilated, unwrap
from avatar_engine.export.skin import limit_influences, transfer_weights
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, dot, length, reject, unit
from avatar_engine.geometry.mesh import Mesh, Piece, joined
from avatar_engine.geometry.raster import Fragments
from avatar_engine.geometry.studio import materials

_MIN_NORMAL_Z = 0.35
"""The smallest Z of a tangent-space normal, so that it still points out of its face."""


@dataclass(frozen=True, eq=False)
class Avatar:
    mesh: Mesh
    normals: Floats
    tangents: Floats
    """The direction of the texture's right, and the handedness, as in glTF: [vertices, 4]."""
    uvs: Floats
    texture: Floats
    """The base colour, as sRGB from 0 to 1: [size, size, 3]."""
    normal_map: Floats
    """Tangent-space normals from 0 to 1, with green towards the picture's top: [size, size, 3]."""
    skeleton: Skeleton
    weights: Floats
    """The skin weights: [vertices, bones]."""

    def tangent_frames(self, fragments: Fragments) -> Floats:
        """Returns each fragment's tangent, bitangent and normal as rows: [fragments, 3, 3]."""
        normals = unit(fragments.interpolate(self.normals, self.mesh.faces))
        tangents = fragments.interpolate(self.tangents, self.mesh.faces)
        right = unit(reject(tangents[:, :3], normals))
        return np.stack([right, np.cross(normals, right) * np.sign(tangents[:, 3:]), normals], 1)

    def material(self, fragments: Fragments) -> tuple[Floats, Floats]:
        """Returns each fragment's colour, and its normal after normal mapping."""
        uvs = fragments.interpolate(self.uvs, self.mesh.faces)
        tangent_space = 2 * _sample_texture(self.normal_map, uvs) - 1
        normals = np.einsum("fa,fav->fv", tangent_space, self.tangent_frames(fragments))
        return _sample_texture(self.texture, uvs), unit(normals)

    def posed(self, rotations: Floats, root: Floats) -> "Avatar":
        vertices = self.skeleton.skin(self.mesh.vertices, self.weights, rotations, root)
        tangents = skin_directions(self.tangents[:, :3], self.weights, rotations)
        return replace(
            self,
            mesh=Mesh(vertices, self.mesh.faces),
            normals=skin_directions(self.normals, self.weights, rotations),
            tangents=np.concatenate([tangents, self.tangents[:, 3:]], axis=1),
        )


def bake(pieces: Sequence[Piece], body: Body, texture_size: int) -> Avatar:
    """Joins coloured surfaces into one skinned mesh, with a texture and a normal map."""
    whole = joined([piece.mesh for piece in pieces])
    detail = [np.broadcast_to(piece.detail, len(piece.mesh.faces)) for piece in pieces]
    atlas = unwrap(whole, np.concatenate(detail), texture_size)
    weights = [
        transfer_weights(piece.mesh, body) if piece.weights is None else piece.weights
        for piece in pieces
    ]
    mesh = Mesh(whole.vertices[atlas.sources], atlas.faces)
    normals = _or_else(whole.normals[atlas.sources], UP)
    texels = atlas.texels(texture_size)
    colours, detail_normals = materials(pieces, whole, texels)
    avatar = Avatar(
        mesh,
        normals,
        _tangents(mesh, normals, atlas.uvs),
        atlas.uvs,
        np.empty(0),
        np.empty(0),
        body.skeleton,
        limit_influences(np.concatenate(weights))[atlas.sources],
    )
    tangent_space = np.einsum("fav,fv->fa", avatar.tangent_frames(texels), detail_normals)
    tangent_space[:, 2] = tangent_space[:, 2].clip(_MIN_NORMAL_Z)
    channels = np.concatenate([colours, unit(tangent_space) / 2 + 0.5], axis=1)
    maps = dilated(texels, channels, texture_size)
    return replace(avatar, texture=maps[..., :3], normal_map=maps[..., 3:])


def grounded(avatar: Avatar) -> Avatar:
    """Moves an avatar so that its lowest point is on the ground."""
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
    right = _or_else(unit(reject(unit(right), normals)), any_tangent)
    handed = np.where(dot(np.cross(normals, right), down) > 0, -1, 1)
    return np.concatenate([right, handed[:, None]], axis=1)


def _or_else(directions: Floats, spare: Floats) -> Floats:
    """Replaces the zero directions of sliver triangles, since glTF wants unit vectors."""
    return np.where(length(directions)[:, None] > 0.999, directions, spare)


def _sample_texture(picture: Floats, uvs: Floats) -> Floats:
    texels = (uvs[:, ::-1] * picture.shape[:2] - 0.5).T
    channels = picture.transpose(2, 0, 1)
    sampled = [ndimage.map_coordinates(c, texels, order=1, mode="nearest") for c in channels]
    return np.stack(sampled, 1)
