"""The default field: grids of corrections to the starting figure, sampled only at its surface."""

import math

import torch
from torch import Tensor

from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import Field, Rays, Rendered, neus_weights, ray_sums, scattered
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.volume import Volume

INTERVALS = 6
"""How many intervals of each ray are rendered: those with the largest weights."""
_COARSEST_CELL = 0.16
_MAX_SHAPE_LR_SCALE = 0.05
"""Metres for one unit of a parameter. Fine levels move less, or noise would roughen the surface."""
_SOFTNESS = (0.3, 0.14)
"""The surface's thickness in pixels, at the first step and at the last."""
_COARSE_STRIDE = 4
"""The voxels between the samples that decide whether a ray comes near the surface at all."""
_EIKONAL_WEIGHT, _BENDING_WEIGHT = 1.0, 0.1
_MIN_OPACITY = 2e-3


class GridField(Field):
    """Learns offsets to the starting distances (`growth`) and colour logits (`tint`)."""

    start_distances: Tensor
    start_logits: Tensor
    core: Tensor

    def __init__(self, start: Volume, colours: Floats, core: Floats, shape_lr_scale: float) -> None:
        """Takes colours [RGB, x, y, z], and the distances to a `core` that the shape must hold."""
        super().__init__(start)
        self.register_constant("start_distances", start.values)
        self.register_constant("core", core)
        self.register_constant("start_logits", torch.from_numpy(colours).logit(0.02).numpy())
        levels = round(math.log2(_COARSEST_CELL / start.step)) + 1
        cells = [start.step * 2**level for level in range(levels)]
        self.growth = Pyramid(
            1,
            start.values.shape,
            [shape_lr_scale * min(_MAX_SHAPE_LR_SCALE, 2 * cell) for cell in cells],
        )
        self.tint = Pyramid(3, start.values.shape, [1] * levels)

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        growth = self.growth()[0]
        distances = torch.minimum(self.start_distances + growth, self.core)
        softness = _SOFTNESS[0] + fraction_done * (_SOFTNESS[1] - _SOFTNESS[0])
        inv_s = size / camera.height / softness
        rays, depths = self.near_surface(distances.detach(), self.rays(camera, size), inv_s)
        entering, leaving = self._at(distances[None], rays, depths)[..., 0].chunk(2, dim=1)
        weights = neus_weights(entering, leaving, inv_s)
        # Colour is read where the interval crosses the surface, or else comes nearest to it.
        crossing = (entering / (entering - leaving).clamp(min=1e-6)).clamp(0, 1).detach()
        front, back = depths.chunk(2, dim=1)
        surface = torch.lerp(front, back, crossing)
        colours = self._at(self.start_logits + self.tint(), rays, surface).sigmoid()
        sdf_grads = _central_differences(distances) / self.start.step
        gradients = self._at(sdf_grads, rays, surface, margin=1)
        summed = ray_sums(weights, colours, gradients)
        return scattered(rays, summed, self._penalty(growth, sdf_grads), size)

    @torch.no_grad()
    def near_surface(self, distances: Tensor, rays: Rays, inv_s: float) -> tuple[Rays, Tensor]:
        """Returns the rays that show anything, and their intervals: [rays, fronts + backs]."""
        step = self.start.step
        count = math.ceil(float((rays.far - rays.near).max()) / step) + INTERVALS
        coarse = self.sample_grid(distances, rays.at(rays.evenly(count // _COARSE_STRIDE + 2)))
        reach = _COARSE_STRIDE * step * 0.6 - math.log(_MIN_OPACITY) / inv_s
        rays = rays.take(coarse.amin(1) < reach)
        depths = rays.evenly(count)
        found = self.sample_grid(distances, rays.at(depths))
        weights = neus_weights(found[:, :-1], found[:, 1:], inv_s)
        shows = weights.sum(1) > _MIN_OPACITY
        chosen = weights[shows].topk(INTERVALS, sorted=False).indices.sort().values
        return rays.take(shows), depths[shows].gather(1, torch.cat([chosen, chosen + 1], dim=1))

    @torch.no_grad()
    def shape(self) -> Volume:
        grown = self.start_distances + self.growth()[0]
        return self.start.with_values(torch.minimum(grown, self.core).cpu().numpy())

    @torch.no_grad()
    def colours_at(self, points: Floats) -> Floats:
        logits, indices = self.start_logits + self.tint(), self.low.new_tensor(points) - self.low
        parts = [interpolate(logits, part / self.start.step) for part in indices.split(2**18)]
        return torch.cat(parts).sigmoid().cpu().numpy()

    def _at(self, grid: Tensor, rays: Rays, depths: Tensor, margin: int = 0) -> Tensor:
        indices = (rays.at(depths) - self.low) / self.start.step - margin
        return interpolate(grid, indices.flatten(0, 1)).unflatten(0, depths.shape)

    def _penalty(self, growth: Tensor, sdf_grads: Tensor) -> Tensor:
        """Returns the eikonal loss, plus the squared second differences of the growth."""
        gradient_norms = (sdf_grads.square().sum(0) + 1e-6).sqrt()
        bends = sum(growth.diff(n=2, dim=axis).square().mean() for axis in range(3))
        return (
            _EIKONAL_WEIGHT * (gradient_norms - 1).square().mean()
            + _BENDING_WEIGHT * bends / self.start.step**2
        )


def _central_differences(values: Tensor) -> Tensor:
    """Maps values [x, y, z] to their gradient in voxels: [3, x - 2, y - 2, z - 2]."""
    across = values[2:, 1:-1, 1:-1] - values[:-2, 1:-1, 1:-1]
    up = values[1:-1, 2:, 1:-1] - values[1:-1, :-2, 1:-1]
    return torch.stack([across, up, values[1:-1, 1:-1, 2:] - values[1:-1, 1:-1, :-2]]) / 2
