"""The stages after the field: extracting its mesh, and refining that mesh's texture."""

from dataclasses import replace

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor, nn

from avatar_engine.body.body import Body
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.baking import bake
from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import Field, Rendered
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Piece
from avatar_engine.geometry.raster import visible
from avatar_engine.geometry.texture import Texture
from avatar_engine.presets import Settings
from models.common.errors import Diverged

_MIN_AREA = 0.02
"""An island of the mesh with fewer square metres than this is taken to be noise."""
_HEAD_RADIUS, _HEAD_DETAIL = 0.15, 2.5

_LR_SCALES = (1.0, 1.0, 0.5)
"""The pyramid has only three levels, since coarser ones would bleed colour between UV islands."""
_LEARNING_RATE, _TIMESTEP_CEILING = 0.02, (0.5, 0.25)
_MIN_RASTER = 128


def avatar_of(field: Field, body: Body, settings: Settings) -> Avatar:
    volume = field.shape()
    solid = ndimage.binary_fill_holes(volume.values < 0)
    volume = volume.with_values(np.where(solid, -np.abs(volume.values), volume.values))
    mesh = volume.surface().without_small_islands(_MIN_AREA) if solid.any() else volume.surface()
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


def texture_settings(settings: Settings) -> Settings:
    size = settings.stages[-1][0]
    changes = {
        "render_size": size,
        "stages": ((size, settings.texture_steps),),
        "learning_rate": _LEARNING_RATE,
        "timestep_ceiling": _TIMESTEP_CEILING,
        "normal_probability": 0.0,
        "textureless_probability": 0.0,
    }
    return settings.model_copy(update=changes)


class TexturedMesh(nn.Module):
    """A fixed mesh whose texture is trained, to learn finer detail than the field holds."""

    start_logits: Tensor

    def __init__(self, avatar: Avatar) -> None:
        super().__init__()
        self._skeleton, (self._part,) = avatar.skeleton, avatar.parts
        colours = torch.tensor(self._part.texture.pixels) / 255
        logits = colours.permute(2, 0, 1).logit(0.01).contiguous()
        self.register_buffer("start_logits", logits, persistent=False)
        self.tint = Pyramid(3, logits.shape[1:], _LR_SCALES)

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        part, logits = self._part, self.start_logits + self.tint()
        supersampling = 1 + _MIN_RASTER // size
        seen = visible(part.mesh, camera, size * supersampling)
        texels = seen.interpolate(part.uvs[:, ::-1], part.mesh.faces) * logits.shape[1] - 0.5
        colours = interpolate(logits, logits.new_tensor(texels)).sigmoid()
        rest = np.column_stack(
            [seen.interpolate(part.normals, part.mesh.faces), np.ones(len(texels))]
        )
        pixels = logits.new_zeros((size * supersampling) ** 2, 7).index_copy(
            0,
            torch.from_numpy(seen.pixels).to(logits.device),
            torch.cat([colours, logits.new_tensor(rest)], dim=1),
        )
        pixels = pixels.view(size, supersampling, size, supersampling, 7).mean((1, 3)).flatten(0, 1)
        # The outline cannot move, and would otherwise be painted in the background's colour.
        pixels = torch.where(pixels[:, 6:] == 1, pixels, pixels.detach())
        return Rendered(pixels[:, :3], pixels[:, 3:6], pixels[:, 6], logits.new_zeros(()))

    @torch.no_grad()
    def avatar(self) -> Avatar:
        texture = (self.start_logits + self.tint()).sigmoid().permute(1, 2, 0)
        return Avatar(
            [replace(self._part, texture=Texture.of(texture.cpu().numpy()))], self._skeleton
        )
