"""The last pass: the mesh stays fixed, and its texture learns finer detail than the field holds."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from avatar_engine.export.avatar import Avatar
from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import Rendered
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.raster import visible
from avatar_engine.presets import Settings

_LR_SCALES = (1.0, 1.0, 0.5)
"""The pyramid has only three levels, since coarser ones would bleed colour between UV islands."""
_LEARNING_RATE, _TIMESTEP_CEILING = 0.02, (0.5, 0.25)
_MIN_RASTER = 128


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
    start_logits: Tensor

    def __init__(self, avatar: Avatar) -> None:
        super().__init__()
        self._avatar = avatar
        logits = torch.from_numpy(avatar.texture).float().permute(2, 0, 1).logit(0.01).contiguous()
        self.register_buffer("start_logits", logits, persistent=False)
        self.tint = Pyramid(3, logits.shape[1:], _LR_SCALES)

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        avatar, logits = self._avatar, self.start_logits + self.tint()
        supersampling = 1 + _MIN_RASTER // size
        fragments = visible(avatar.mesh, camera, size * supersampling)
        texels = (
            fragments.interpolate(avatar.uvs[:, ::-1], avatar.mesh.faces) * logits.shape[1] - 0.5
        )
        colours = interpolate(logits, logits.new_tensor(texels)).sigmoid()
        rest = np.column_stack(
            [fragments.interpolate(avatar.normals, avatar.mesh.faces), np.ones(len(texels))]
        )
        pixels = logits.new_zeros((size * supersampling) ** 2, 7).index_copy(
            0,
            torch.from_numpy(fragments.pixels).to(logits.device),
            torch.cat([colours, logits.new_tensor(rest)], dim=1),
        )
        pixels = pixels.view(size, supersampling, size, supersampling, 7).mean((1, 3)).flatten(0, 1)
        # The outline cannot move, and would otherwise be painted in the background's colour.
        pixels = torch.where(pixels[:, 6:] == 1, pixels, pixels.detach())
        return Rendered(pixels[:, :3], pixels[:, 3:6], pixels[:, 6], logits.new_zeros(()))

    @torch.no_grad()
    def avatar(self) -> Avatar:
        texture = (self.start_logits + self.tint()).sigmoid().permute(1, 2, 0)
        return replace(self._avatar, texture=texture.cpu().numpy())
