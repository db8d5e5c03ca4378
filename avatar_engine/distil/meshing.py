"""From a field to an avatar."""

import numpy as np
from scipy import ndimage

from avatar_engine.body.body import Body
from avatar_engine.export.avatar import Avatar, bake
from avatar_engine.field.neus import Field
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.piece import Piece
from avatar_engine.presets import Settings
from models.common.errors import Diverged

_LEAST_AREA = 0.02
"""Square metres. Anything smaller that floats free is noise."""
_HEAD_RADIUS, _HEAD_DETAIL = 0.15, 2.5


def avatar_of(field: Field, body: Body, settings: Settings) -> Avatar:
    volume = field.shape()
    solid = ndimage.binary_fill_holes(volume.values < 0)
    volume = volume.holding(np.where(solid, -np.abs(volume.values), volume.values))
    mesh = volume.surface().without_specks(_LEAST_AREA) if solid.any() else volume.surface()
    if not len(mesh.faces):
        raise Diverged(
            "The shape has collapsed to nothing. Delete the checkpoints after the last good "
            "preview, change the seed in manifest.json, and resume.",
            "collapsed",
        )
    mesh = mesh.decimated(settings.faces)
    from_nose = length(mesh.vertices[mesh.faces].mean(axis=1) - body.face["nose"])
    detail = np.where(from_nose < _HEAD_RADIUS, _HEAD_DETAIL, 1)
    return bake(
        [Piece(mesh, field.colours_at, volume.normals_at, detail)], body, settings.texture_size
    )
