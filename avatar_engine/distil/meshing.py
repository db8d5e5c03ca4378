"""Turning a distilled field into an avatar."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from avatar_engine.body.body import Body
from avatar_engine.distil.head import BODY, head_of, without_head
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.baking import bake
from avatar_engine.field.neus import Field
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.mesh import Piece
from avatar_engine.presets import Settings
from models.common.errors import Diverged

_MIN_AREA = 0.02
"""An island of the mesh with fewer square metres than this is taken to be noise."""
_HEAD_RADIUS, _HEAD_DETAIL = 0.15, 2.5


def avatar_of(field: Field, body: Body, settings: Settings, start: Avatar | None = None) -> Avatar:
    """Meshes the field. With a `start`, that avatar's head takes the place of the field's."""
    volume = field.shape()
    solid = ndimage.binary_fill_holes(volume.values < 0)
    volume = volume.with_values(np.where(solid, -np.abs(volume.values), volume.values))
    head = head_of(start) if start else []
    mesh = without_head(volume, field.start, start, body) if start and head else volume.surface()
    min_area = _MIN_AREA / 4 if head else _MIN_AREA  # A horn is an island once the head has gone.
    mesh = mesh.without_small_islands(min_area) if solid.any() else mesh
    if not len(mesh.faces):
        raise Diverged(
            "The shape has collapsed to nothing. Delete the checkpoints after the last good "
            "preview, change the seed in manifest.json, and resume.",
            "collapsed",
        )
    mesh = mesh.decimated(settings.faces)
    from_nose = length(mesh.vertices[mesh.faces].mean(axis=1) - body.face["nose"])
    detail = np.where(from_nose < _HEAD_RADIUS, _HEAD_DETAIL, 1)
    piece = Piece(mesh, field.colours_at, volume.normals_at, detail, name=BODY)
    avatar = bake([piece], body, settings.texture_size)
    if not start:
        return avatar
    return replace(avatar, parts=[*head, *avatar.parts], expression=start.expression)
