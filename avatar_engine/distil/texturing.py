"""The last stage: refining the textures of a fixed mesh, to finer detail than the field holds."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from avatar_engine.export.avatar import Avatar, Part
from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import Rendered
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.raster import Fragments
from avatar_engine.geometry.studio import materials, seen
from avatar_engine.geometry.texture import Texture, eight_bit
from avatar_engine.presets import Settings

_LR_SCALES = (1.0, 1.0, 0.5)
"""The pyramid has only three levels, since coarser ones would bleed colour between UV islands."""
_LEARNING_RATE, _TIMESTEP_CEILING = 0.02, (0.5, 0.25)
_MIN_RASTER = 128
_FACE_PROBABILITY = 0.5
"""The share of the cameras that are on the face while it is being repainted."""


def texture_settings(settings: Settings, repainted: Collection[str]) -> Settings:
    size = settings.stages[-1][0]
    changes = {
        "render_size": size,
        "stages": ((size, settings.texture_steps),),
        "learning_rate": _LEARNING_RATE,
        "timestep_ceiling": _TIMESTEP_CEILING,
        "normal_probability": 0.0,
        "textureless_probability": 0.0,
    }
    if "Skin" in repainted and settings.face_probability:
        changes["face_probability"] = max(settings.face_probability, _FACE_PROBABILITY)
    return settings.model_copy(update=changes)


class _Paint(nn.Module):
    """One part's texture, as its starting logits and a learnt tint."""

    start_logits: Tensor

    def __init__(self, part: Part) -> None:
        super().__init__()
        self._part = part
        colours = torch.tensor(part.texture.pixels[..., :3]) / 255
        logits = colours.permute(2, 0, 1).logit(0.01).contiguous()
        self.register_buffer("start_logits", logits, persistent=False)
        self.tint = Pyramid(3, logits.shape[1:], _LR_SCALES)

    def forward(self, fragments: Fragments) -> Tensor:
        logits = self.start_logits + self.tint()
        uvs = fragments.interpolate(self._part.uvs[:, ::-1], self._part.mesh.faces) % 1
        return interpolate(logits, logits.new_tensor(uvs * logits.shape[1:] - 0.5)).sigmoid()

    @torch.no_grad()
    def part(self) -> Part:
        pixels = self._part.texture.pixels.copy()
        colours = (self.start_logits + self.tint()).sigmoid().permute(1, 2, 0)
        pixels[..., :3] = eight_bit(colours.cpu().numpy())
        return replace(self._part, texture=Texture(pixels))


class TexturedMesh(nn.Module):
    """An avatar, the textures of whose `repainted` parts are trained."""

    def __init__(self, avatar: Avatar, repainted: Collection[str]) -> None:
        super().__init__()
        self._avatar = avatar
        self.paints = {part.name: _Paint(part) for part in avatar.parts if part.name in repainted}
        self.trained = nn.ModuleDict(self.paints)

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        parts, like = self._avatar.parts, next(self.parameters())
        supersampling = 1 + _MIN_RASTER // size
        found, _ = seen(parts, camera, size * supersampling)
        values = np.zeros(((size * supersampling) ** 2, 7), np.float32)
        values[found.pixels] = np.column_stack(
            [*materials(parts, found), np.ones(len(found.faces))]
        )
        colours, rest = like.new_tensor(values).split([3, 4], dim=1)
        start = 0
        for part in parts:
            if part.name in self.paints:
                own = found.take(
                    (found.faces >= start) & (found.faces < start + len(part.mesh.faces))
                )
                painted = self.paints[part.name](replace(own, faces=own.faces - start))
                rows = torch.from_numpy(own.pixels).long().to(like.device)
                colours = colours.index_copy(0, rows, painted)
            start += len(part.mesh.faces)
        pixels = torch.cat([colours, rest], dim=1)
        pixels = pixels.view(size, supersampling, size, supersampling, 7).mean((1, 3)).flatten(0, 1)
        # The outline cannot move, and would otherwise be painted in the background's colour.
        pixels = torch.where(pixels[:, 6:] == 1, pixels, pixels.detach())
        return Rendered(pixels[:, :3], pixels[:, 3:6], pixels[:, 6], like.new_zeros(()))

    def avatar(self) -> Avatar:
        painted = {name: paint.part() for name, paint in self.paints.items()}
        return replace(self._avatar, parts=[painted.get(p.name, p) for p in self._avatar.parts])
