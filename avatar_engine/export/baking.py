"""Baking coloured surfaces into an avatar's parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from avatar_engine.body.body import Body
from avatar_engine.body.face_shapes import SHAPE_NAMES
from avatar_engine.export.atlas import Atlas, unwrap
from avatar_engine.export.avatar import Avatar, NormalMap, Part, tangent_frames
from avatar_engine.export.skin import limit_influences, transfer_weights
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    Floats,
    Indices,
    dot,
    length,
    reject,
    unit,
)
from avatar_engine.geometry.mesh import Mesh, Piece
from avatar_engine.geometry.texture import Texture

_MIN_NORMAL_Z = 0.35
"""The smallest Z of a tangent-space normal, so that it still points out of its face."""
_LEAST_MOVE = 2e-4
"""A move of fewer metres than this cannot be seen. Such moves would be a third of the shapes."""

_atlases: WeakKeyDictionary[Mesh, Atlas] = WeakKeyDictionary()
"""A mesh is unwrapped once for as long as it lives, however often its colours change."""


def bake(
    pieces: Sequence[Piece],
    body: Body,
    texture_size: int,
    expression: Mapping[str, float] | None = None,
) -> Avatar:
    """Makes a part of each piece. `expression` gives the blend shapes' weights at rest."""
    parts = [_part(piece, body, texture_size) for piece in pieces if len(piece.mesh.faces)]
    # Players expect to find every shape by its name, even one that moves nothing, like silence.
    face = max(parts, key=lambda part: len(part.shapes))
    if face.shapes:
        still = np.zeros(face.mesh.vertices.shape, np.float32)
        shapes = dict.fromkeys(SHAPE_NAMES, still) | dict(face.shapes)
        parts[parts.index(face)] = replace(face, shapes=shapes)
    return Avatar(parts, body.skeleton, expression or {})


def _part(piece: Piece, body: Body, texture_size: int) -> Part:
    atlas = _atlas(piece, piece.texture_size or texture_size)
    sources, faces, uvs = _cut_at_seams(piece.mesh.faces, atlas.uvs)
    mesh = Mesh(piece.mesh.vertices[sources], faces)
    normals = _or_else(piece.normals[sources], UP)
    normal_map = None
    if piece.texture is None:
        colours, fine_normals = piece.material(atlas.texels)
        texture = Texture(atlas.picture(colours))
        if piece.normal_at:
            normal_map = _normal_map(mesh, normals, uvs, atlas, fine_normals)
    else:
        texture = Texture.of(piece.texture)
    weights = transfer_weights(piece.mesh, body) if piece.weights is None else piece.weights
    shapes = {}
    for name, offsets in piece.shapes.items():
        offsets = offsets.astype(np.float32, copy=False).take(sources, axis=0)
        if (moves := dot(offsets, offsets) > _LEAST_MOVE**2).any():
            shapes[name] = offsets * moves[:, None]
    return Part(
        piece.name,
        mesh,
        normals,
        uvs,
        texture,
        limit_influences(weights.astype(np.float32))[sources],
        shapes,
        normal_map,
        piece.roughness,
        piece.metallic,
        piece.two_sided,
    )


def _atlas(piece: Piece, size: int) -> Atlas:
    if (uvs := piece.corner_uvs) is not None:
        return Atlas(uvs, size)
    atlas = _atlases.get(piece.mesh)
    if atlas is None or atlas.size != size:
        atlas = _atlases[piece.mesh] = unwrap(piece.mesh, piece.detail, size)
    return atlas


def _cut_at_seams(faces: Indices, corner_uvs: Floats) -> tuple[Indices, Indices, Floats]:
    """Gives a vertex a copy for each of its UVs, and returns their sources, faces and UVs."""
    corners, uvs = faces.ravel(), corner_uvs.reshape(-1, 2).astype(np.float32)
    order = np.lexsort((*uvs.T, corners))
    corners, uvs = corners[order], uvs[order]
    is_new = np.r_[True, (np.diff(corners) != 0) | np.diff(uvs, axis=0).any(axis=1)]
    copies = np.empty_like(order)
    copies[order] = np.cumsum(is_new) - 1
    return corners[is_new], copies.reshape(-1, 3), uvs[is_new]


def _normal_map(mesh: Mesh, normals: Floats, uvs: Floats, atlas: Atlas, fine: Floats) -> NormalMap:
    tangents = _tangents(mesh, normals, uvs)
    frames = tangent_frames(
        unit(atlas.texels.interpolate(normals, mesh.faces)),
        atlas.texels.interpolate(tangents, mesh.faces),
    )
    bumps = np.einsum("fav,fv->fa", frames, fine)
    bumps[:, 2] = bumps[:, 2].clip(_MIN_NORMAL_Z)
    return NormalMap(Texture(atlas.picture(unit(bumps) / 2 + 0.5)), tangents)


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
