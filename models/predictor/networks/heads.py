"""Heads over a frozen backbone's patches. Each attribute attends to its own part of the picture."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.predictor.networks.base import Network, Targets
from models.tags.schema import Schema

PATCH_SIDE = 14

_QUERIES = 4
"""The number of attention maps that each attribute has."""
_MIXED_CHANNELS = 128
_CHANNEL_DROPOUT = 0.35
# Adam's steps are about the same size for every parameter, so multiplying a parameter by one of
# these factors scales its learning rate.
_READOUT_LR_SCALE = 0.3
_POSITION_LR_SCALE = 10.0
_TREND_LR_SCALE = 3.0


class AttentionPooling(nn.Module):
    """Pools patches with learnt queries and a positional bias, then applies a linear layer."""

    positions: Tensor

    def __init__(self, channels: int, grid: tuple[int, int], attributes: int, outputs: int) -> None:
        super().__init__()
        queries = attributes * _QUERIES
        self.queries = nn.Parameter(torch.randn(channels, queries) / 100)
        down, across = torch.cartesian_prod(*(torch.linspace(-1, 1, side) for side in grid)).T
        across = across.abs()
        # Faces are aligned, so a patch's position says what it shows. Left and right count alike.
        positions = torch.stack([across**2, across, down**2, down, across * down], dim=1)
        self.register_buffer("positions", positions * _POSITION_LR_SCALE)
        self.position_weights = nn.Parameter(torch.zeros(positions.shape[1], queries))
        self.position_weights.data[0] = -1 / _POSITION_LR_SCALE
        self.readout = nn.Parameter(torch.zeros(attributes, _QUERIES * channels, outputs))

    def forward(self, patches: Tensor) -> Tensor:
        """Maps [photos, patches, channels] to [photos, attributes, outputs]."""
        attention_logits = patches @ self.queries + self.positions @ self.position_weights
        pooled = attention_logits.transpose(1, 2).softmax(-1) @ patches
        pooled = pooled.reshape(len(patches), len(self.readout), -1)
        return (pooled.transpose(0, 1) @ self.readout).transpose(0, 1).float() * _READOUT_LR_SCALE


class NeighbourMixing(nn.Module):
    """Projects patches to fewer channels, and adds a depthwise 3 × 3 convolution of them."""

    def __init__(self, channels: int, grid: tuple[int, int]) -> None:
        super().__init__()
        self.grid = grid
        self.narrow = nn.Linear(channels, _MIXED_CHANNELS)
        self.mix = nn.Conv2d(_MIXED_CHANNELS, _MIXED_CHANNELS, 3, padding=1, groups=_MIXED_CHANNELS)

    def forward(self, patches: Tensor) -> Tensor:
        patches = self.narrow(patches)
        picture = functional.gelu(patches).unflatten(1, self.grid).permute(0, 3, 1, 2)
        return functional.gelu(patches + self.mix(picture).flatten(2).transpose(1, 2))


def _ordinal_trends(schema: Schema, outputs: int) -> Tensor:
    """Returns unit vectors [attributes, outputs] that rise along each ordinal attribute's options.

    Every photo teaches that direction, whichever its option, so it can be learnt faster than the
    others. A nominal attribute has zeros.
    """
    trends = torch.zeros(len(schema.attributes), outputs)
    for trend, attribute in zip(trends, schema.attributes, strict=True):
        if attribute.is_ordinal:
            trend[: len(attribute.options)] = torch.linspace(-1, 1, len(attribute.options))
    return functional.normalize(trends)


class Heads(Network):
    """An ensemble of two architectures, spread over the features' blocks so that errors differ."""

    mean: Tensor
    std: Tensor
    trends: Tensor

    def __init__(
        self, schema: Schema, targets: Targets, sample: Tensor, grid: tuple[int, int], members: int
    ) -> None:
        """Features are standardised by those of `sample`: [photos, blocks, patches, channels]."""
        super().__init__(schema, targets)
        self.register_buffer("mean", sample.mean((0, 2))[:, None])
        self.register_buffer("std", sample.std((0, 2))[:, None] + 1e-3)
        channels, shape = sample.shape[-1], self.base_rates.shape
        self.register_buffer("trends", _ordinal_trends(schema, shape[1]), persistent=False)
        self.members = nn.ModuleList(
            nn.Sequential(
                NeighbourMixing(channels, grid), AttentionPooling(_MIXED_CHANNELS, grid, *shape)
            )
            if member % 2
            else AttentionPooling(channels, grid, *shape)
            for member in range(members)
        )

    def dropout_masks(self, photos: int, device: torch.device) -> tuple[Tensor, ...]:
        dropout_mask = torch.ones(photos, *self.std.shape, device=device)
        return (functional.dropout(dropout_mask, _CHANNEL_DROPOUT),)

    def forward(self, patches: Tensor, dropout_mask: Tensor | None = None) -> Tensor:
        if torch.is_autocast_enabled(patches.device.type):
            patches = patches.bfloat16()  # once, where autocast would do it for every product
        else:
            patches = patches.float()
        scale = (1 / self.std).expand(len(patches), -1, -1, -1)
        scale = (scale if dropout_mask is None else scale * dropout_mask).to(patches.dtype)
        mean = self.mean.to(patches.dtype)
        blocks = [(patches[:, at] - mean[at]) * scale[:, at] for at in range(len(mean))]
        count = len(self.members)
        outputs = torch.stack(
            [member(blocks[at * len(blocks) // count]) for at, member in enumerate(self.members)]
        )
        along = (outputs * self.trends).sum(-1, keepdim=True)
        return outputs + (_TREND_LR_SCALE - 1) * along * self.trends
