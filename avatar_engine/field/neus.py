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
    """A render with one row for each pixel.

    Colours and normals are premultiplied by the opacity.
    """

    colour: Tensor
    normal: Tensor
    opacity: Tensor
    penalty: Tensor
    """A scalar loss that keeps the field a distance field."""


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
        """Returns evenly spaced depths from near to far: [rays, count]."""
        fractions = torch.linspace(0, 1, count, device=self.near.device)
        return torch.lerp(self.near[:, None], self.far[:, None], fractions)

    def at(self, depths: Tensor) -> Tensor:
        """Maps depths [rays, samples] to points [rays, samples, 3]."""
        return self.origin + depths[..., None] * self.directions[:, None]


def neus_weights(entering: Tensor, leaving: Tensor, inv_s: Tensor | float) -> Tensor:
    """Returns each ray interval's weight in its pixel, from the signed distances f at its ends.

        α_i = max(0, (Φ(f_entering) − Φ(f_leaving)) / Φ(f_entering)),  Φ(f) = sigmoid(inv_s × f)
        w_i = α_i Π_{j<i} (1 − α_j)

    α is NeuS's discrete opacity, which appendix A of Wang et al. (2021) derives. All arrays are
    [rays, intervals], the nearest interval first.
    """
    cdf = torch.sigmoid(entering * inv_s)
    alphas = ((cdf - torch.sigmoid(leaving * inv_s)) / (cdf + 1e-5)).clamp(0, 1)
    transmittance = functional.pad(1 - alphas[:, :-1] + 1e-7, (1, 0), value=1.0).cumprod(1)
    return alphas * transmittance


def eikonal(gradients: Tensor) -> Tensor:
    """Returns the eikonal loss (|∇f| − 1)² of gradients [..., 3]. A true distance has none."""
    return (gradients.norm(dim=-1) - 1).square()


def ray_sums(weights: Tensor, colours: Tensor, gradients: Tensor) -> Tensor:
    """Sums colour, normal and opacity along each ray, as in the paper's equation 1: [rays, 7]."""
    normals = functional.normalize(gradients, dim=-1, eps=1e-4)
    parts = torch.cat([colours, normals, torch.ones_like(weights)[..., None]], dim=-1)
    return (weights[..., None] * parts).sum(1)


def scattered(rays: Rays, summed: Tensor, penalty: Tensor, size: int) -> Rendered:
    """Puts each ray's sums in its pixel."""
    pixels = summed.new_zeros(size * size, 7).index_copy(0, rays.pixels, summed)
    return Rendered(pixels[:, :3], pixels[:, 3:6], pixels[:, 6], penalty)


class Field(nn.Module):
    """A signed distance and colour field that fills the box of its starting volume."""

    low: Tensor
    high: Tensor

    def __init__(self, start: Volume) -> None:
        super().__init__()
        self.start = start
        self.register_constant("low", start.origin)
        self.register_constant("high", start.far_corner)

    def register_constant(self, name: str, values: Floats) -> None:
        """Adds a buffer that follows the field to its device, and stays out of checkpoints."""
        self.register_buffer(name, torch.tensor(values, dtype=torch.float32), persistent=False)

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        raise NotImplementedError

    def shape(self) -> Volume:
        raise NotImplementedError

    def colours_at(self, points: Floats) -> Floats:
        raise NotImplementedError

    def rays(self, camera: Camera, size: int) -> Rays:
        """Returns the camera's rays that cross the box."""
        origin, directions = (
            self.low.new_tensor(np.asarray(values))
            for values in (camera.position, camera.directions(size))
        )
        slabs = (torch.stack([self.low, self.high])[:, None] - origin) / (directions + 1e-9)
        near, far = slabs.amin(0).amax(1).clamp(min=0), slabs.amax(0).amin(1)
        pixels = torch.arange(size * size, device=origin.device)
        return Rays(pixels, origin, directions, near, far).take(far > near)

    def sample_grid(self, distances: Tensor, points: Tensor) -> Tensor:
        """Samples a grid [x, y, z] at points [rays, samples, 3] quickly, where no gradient is
        needed.
        """
        indices = (points - self.low) * (2 / (self.high - self.low)) - 1
        return functional.grid_sample(
            distances[None, None], indices.flip(-1)[None, None], "bilinear", "border", True
        )[0, 0, 0]
