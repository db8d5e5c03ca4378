"""NeuS's volume rendering (Wang et al., 2021), and what its two fields have in common."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.volume import Volume


class Rendered(NamedTuple):
    """One row a pixel. Colours and normals are already multiplied by the opacity."""

    colour: Tensor
    normal: Tensor
    opacity: Tensor
    penalty: Tensor
    """What keeps the field a distance field: one number."""


class Rays(NamedTuple):
    pixels: Tensor
    origin: Tensor
    directions: Tensor
    near: Tensor
    far: Tensor

    def take(self, kept: Tensor) -> "Rays":
        return Rays(
            self.pixels[kept], self.origin, self.directions[kept], self.near[kept], self.far[kept]
        )

    def evenly(self, count: int) -> Tensor:
        """→ depths [rays, count]"""
        shares = torch.linspace(0, 1, count, device=self.near.device)
        return torch.lerp(self.near[:, None], self.far[:, None], shares)

    def at(self, depths: Tensor) -> Tensor:
        """[rays, samples] → [rays, samples, 3]"""
        return self.origin + depths[..., None] * self.directions[:, None]


def opacities(entering: Tensor, leaving: Tensor, sharpness: Tensor | float) -> Tensor:
    """How opaque a stretch of ray is, from the signed distances at its two ends."""
    outside = torch.sigmoid(entering * sharpness)
    return ((outside - torch.sigmoid(leaving * sharpness)) / (outside + 1e-5)).clamp(0, 1)


def weights_of(opacity: Tensor) -> Tensor:
    """[rays, stretches], nearest first → each one's share of the pixel"""
    passing = functional.pad(1 - opacity[:, :-1] + 1e-7, (1, 0), value=1.0)
    return opacity * passing.cumprod(1)


def eikonal(gradients: Tensor) -> Tensor:
    """Zero for a true distance, whose gradient [..., 3] has unit length."""
    return (gradients.norm(dim=-1) - 1).square()


def composite(
    rays: Rays, weights: Tensor, colours: Tensor, gradients: Tensor, penalty: Tensor, size: int
) -> Rendered:
    normals = functional.normalize(gradients, dim=-1, eps=1e-4)
    parts = torch.cat([colours, normals, torch.ones_like(weights)[..., None]], dim=-1)
    summed = (weights[..., None] * parts).sum(1)
    pixels = summed.new_zeros(size * size, 7).index_copy(0, rays.pixels, summed)
    return Rendered(pixels[:, :3], pixels[:, 3:6], pixels[:, 6], penalty)


class Field(nn.Module):
    """Fills the box of its starting volume."""

    low: Tensor
    high: Tensor

    def __init__(self, start: Volume) -> None:
        super().__init__()
        self.start = start
        self.keep("low", start.origin)
        self.keep("high", start.far_corner)

    def keep(self, name: str, values: Floats) -> None:
        """On the field's device, and out of its checkpoints."""
        self.register_buffer(name, torch.tensor(values, dtype=torch.float32), persistent=False)

    def render(self, camera: Camera, size: int, share_done: float) -> Rendered:
        raise NotImplementedError

    def shape(self) -> Volume:
        raise NotImplementedError

    def colours_at(self, points: Floats) -> Floats:
        raise NotImplementedError

    def rays(self, camera: Camera, size: int) -> Rays:
        """Those that cross the box."""
        origin, directions = (
            self.low.new_tensor(np.asarray(values))
            for values in (camera.position, camera.directions(size))
        )
        walls = (torch.stack([self.low, self.high])[:, None] - origin) / (directions + 1e-9)
        near, far = walls.amin(0).amax(1).clamp(min=0), walls.amax(0).amin(1)
        pixels = torch.arange(size * size, device=origin.device)
        return Rays(pixels, origin, directions, near, far).take(far > near)

    def looked_up(self, distances: Tensor, points: Tensor) -> Tensor:
        """Fast, for use without gradients. [x, y, z] at [rays, samples, 3] → [rays, samples]"""
        places = (points - self.low) * (2 / (self.high - self.low)) - 1
        return functional.grid_sample(
            distances[None, None], places.flip(-1)[None, None], "bilinear", "border", True
        )[0, 0, 0]
