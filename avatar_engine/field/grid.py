"""The default field: grids of corrections to the starting figure, sampled only at its surface."""

import math

import torch
from torch import Tensor

from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import Field, Rays, Rendered, composite, opacities, weights_of
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.volume import Volume

STRETCHES = 6
"""How many stretches of each ray are rendered: those that matter most to its pixel."""
_COARSEST_CELL = 0.16
_SHAPE_PACE = 0.05
"""Metres for one unit of a parameter. Fine levels move less, or noise would roughen the surface."""
_SOFTNESS = (0.3, 0.14)
"""The surface's thickness in pixels, at the first step and at the last."""
_SKIM = 4
"""Voxels between the samples that decide whether a ray comes near the surface at all."""
_EIKONAL_WEIGHT, _BENDING_WEIGHT = 1.0, 0.1
_FAINT = 2e-3


class GridField(Field):
    start_distances: Tensor
    start_logits: Tensor
    core: Tensor

    def __init__(self, start: Volume, colours: Floats, core: Floats, shape_pace: float) -> None:
        """`colours` is [RGB, x, y, z]. The shape always holds the `core`, which is distances."""
        super().__init__(start)
        self.keep("start_distances", start.values)
        self.keep("core", core)
        self.keep("start_logits", torch.from_numpy(colours).logit(0.02).numpy())
        levels = round(math.log2(_COARSEST_CELL / start.step)) + 1
        cells = [start.step * 2**level for level in range(levels)]
        self.growth = Pyramid(
            1, start.values.shape, [shape_pace * min(_SHAPE_PACE, 2 * cell) for cell in cells]
        )
        self.tint = Pyramid(3, start.values.shape, [1] * levels)

    def render(self, camera: Camera, size: int, share_done: float) -> Rendered:
        growth = self.growth()[0]
        distances = torch.minimum(self.start_distances + growth, self.core)
        softness = _SOFTNESS[0] + share_done * (_SOFTNESS[1] - _SOFTNESS[0])
        sharpness = size / camera.height / softness
        rays, depths = self.near_surface(distances.detach(), self.rays(camera, size), sharpness)
        entering, leaving = self._at(distances[None], rays, depths)[..., 0].chunk(2, dim=1)
        weights = weights_of(opacities(entering, leaving, sharpness))
        # Colour is read where the stretch crosses the surface, or else comes nearest to it.
        crossing = (entering / (entering - leaving).clamp(min=1e-6)).clamp(0, 1).detach()
        front, back = depths.chunk(2, dim=1)
        surface = torch.lerp(front, back, crossing)
        colours = self._at(self.start_logits + self.tint(), rays, surface).sigmoid()
        slopes = _slopes(distances) / self.start.step
        gradients = self._at(slopes, rays, surface, margin=1)
        return composite(rays, weights, colours, gradients, self._penalty(growth, slopes), size)

    @torch.no_grad()
    def near_surface(self, distances: Tensor, rays: Rays, sharpness: float) -> tuple[Rays, Tensor]:
        """→ the rays that show anything, and depths [rays, their stretches' fronts then backs]"""
        step = self.start.step
        count = math.ceil(float((rays.far - rays.near).max()) / step) + STRETCHES
        skimmed = self.looked_up(distances, rays.at(rays.evenly(count // _SKIM + 2)))
        rays = rays.take(skimmed.amin(1) < _SKIM * step * 0.6 - math.log(_FAINT) / sharpness)
        depths = rays.evenly(count)
        found = self.looked_up(distances, rays.at(depths))
        weights = weights_of(opacities(found[:, :-1], found[:, 1:], sharpness))
        shows = weights.sum(1) > _FAINT
        chosen = weights[shows].topk(STRETCHES, sorted=False).indices.sort().values
        return rays.take(shows), depths[shows].gather(1, torch.cat([chosen, chosen + 1], dim=1))

    @torch.no_grad()
    def shape(self) -> Volume:
        grown = self.start_distances + self.growth()[0]
        return self.start.holding(torch.minimum(grown, self.core).cpu().numpy())

    @torch.no_grad()
    def colours_at(self, points: Floats) -> Floats:
        logits, places = self.start_logits + self.tint(), self.low.new_tensor(points) - self.low
        parts = [interpolate(logits, part / self.start.step) for part in places.split(2**18)]
        return torch.cat(parts).sigmoid().cpu().numpy()

    def _at(self, grid: Tensor, rays: Rays, depths: Tensor, margin: int = 0) -> Tensor:
        places = (rays.at(depths) - self.low) / self.start.step - margin
        return interpolate(grid, places.flatten(0, 1)).unflatten(0, depths.shape)

    def _penalty(self, growth: Tensor, slopes: Tensor) -> Tensor:
        steepness = (slopes.square().sum(0) + 1e-6).sqrt()
        bends = sum(growth.diff(n=2, dim=axis).square().mean() for axis in range(3))
        return (
            _EIKONAL_WEIGHT * (steepness - 1).square().mean()
            + _BENDING_WEIGHT * bends / self.start.step**2
        )


def _slopes(values: Tensor) -> Tensor:
    """Central differences. [x, y, z] → [3, x - 2, y - 2, z - 2]"""
    across = values[2:, 1:-1, 1:-1] - values[:-2, 1:-1, 1:-1]
    up = values[1:-1, 2:, 1:-1] - values[1:-1, :-2, 1:-1]
    return torch.stack([across, up, values[1:-1, 1:-1, 2:] - values[1:-1, 1:-1, :-2]]) / 2
