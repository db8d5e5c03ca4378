"""Learnt values on a regular grid, in two dimensions or three.

PyTorch's own sampling and resizing add up their gradients in no fixed order on CUDA, so a resumed
run would drift from an unbroken one. These are made of operations that have a fixed order.
"""

from collections.abc import Sequence
from itertools import product

import torch
from torch import Tensor, nn


def interpolate(grid: Tensor, indices: Tensor) -> Tensor:
    """Samples a grid [channels, *sides] linearly at [points, dimensions]: [points, channels]."""
    sides = indices.new_tensor(grid.shape[1:])
    low = torch.minimum(indices.floor().clamp(min=0), sides - 2)
    fractions = (indices - low).clamp(0, 1)
    weights = indices.new_ones(1, len(indices))
    for fraction in fractions.T:
        weights = (weights[:, None] * torch.stack([1 - fraction, fraction])).flatten(0, 1)
    grid = grid.contiguous()
    strides = torch.tensor(grid.stride()[1:], device=grid.device)
    corners = torch.tensor(list(product((0, 1), repeat=len(strides))), device=grid.device)
    cells = (low.long() * strides).sum(1) + (corners * strides).sum(1)[:, None]
    values = grid.flatten(1).gather(1, cells.flatten().expand(len(grid), -1))
    return (values.view(len(grid), *weights.shape) * weights).sum(1).T


class Pyramid(nn.Module):
    """A grid as the sum of ever coarser ones, so that one pixel's gradient moves a whole region."""

    def __init__(self, channels: int, sides: Sequence[int], lr_scales: Sequence[float]) -> None:
        """Each level, from the finest, is multiplied by its `lr_scales`.

        Under Adam, that scales its learning rate.
        """
        super().__init__()
        self.lr_scales, self.levels = lr_scales, nn.ParameterList()
        for _ in lr_scales:
            self.levels.append(torch.zeros(channels, *sides))
            sides = [side // 2 + 1 for side in sides]

    def forward(self) -> Tensor:
        total = self.levels[-1] * self.lr_scales[-1]
        for level, lr_scale in list(zip(self.levels, self.lr_scales, strict=True))[-2::-1]:
            for axis in range(level.ndim - 1, 0, -1):
                total = _upsampled(total, axis, level.shape[axis])
            total = total.add(level, alpha=lr_scale)
        return total


def _upsampled(grid: Tensor, axis: int, side: int) -> Tensor:
    """Doubles one axis by linear interpolation. A small matrix product is the fastest way."""
    fine, coarse = (torch.arange(n, device=grid.device) for n in (side, grid.shape[axis]))
    matrix = (1 - (fine[:, None] / 2 - coarse).abs()).clamp(min=0)
    if axis == grid.ndim - 1:
        return grid @ matrix.T
    return (matrix @ grid.flatten(axis + 1)).unflatten(-1, grid.shape[axis + 1 :])
