"""Heads over a frozen backbone's patches. Each attribute looks for its own part of the picture."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.predictor.networks.base import Network, Targets
from models.tags.schema import Schema

PATCH_SIDE = 14

_LOOKS = 4
"""Attention maps per attribute."""
_MIXED_CHANNELS = 128
_CHANNEL_DROPOUT = 0.35
# Adam moves every parameter at about the same pace, so these factors set their relative paces.
_READOUT_PACE = 0.3
_PLACE_PACE = 10.0


class AttentionPooling(nn.Module):
    places: Tensor

    def __init__(self, channels: int, grid: tuple[int, int], attributes: int, outputs: int) -> None:
        super().__init__()
        looks = attributes * _LOOKS
        self.queries = nn.Parameter(torch.randn(channels, looks) / 100)
        down, across = torch.cartesian_prod(*(torch.linspace(-1, 1, side) for side in grid)).T
        across = across.abs()
        # Faces are aligned, so a patch's place says what it shows. Left and right count alike.
        places = torch.stack([across**2, across, down**2, down, across * down], dim=1)
        self.register_buffer("places", places * _PLACE_PACE)
        self.place_weights = nn.Parameter(torch.zeros(places.shape[1], looks))
        self.place_weights.data[0] = -1 / _PLACE_PACE
        self.readout = nn.Parameter(torch.zeros(attributes, _LOOKS * channels, outputs))

    def forward(self, patches: Tensor) -> Tensor:
        """[photos, patches, channels] → [photos, attributes, outputs]"""
        interest = patches @ self.queries + self.places @ self.place_weights
        pooled = interest.transpose(1, 2).softmax(-1) @ patches
        pooled = pooled.reshape(len(patches), len(self.readout), -1)
        return (pooled.transpose(0, 1) @ self.readout).transpose(0, 1).float() * _READOUT_PACE


class NeighbourMixing(nn.Module):
    """Fewer channels, which all attributes share, and which see the patches around."""

    def __init__(self, channels: int, grid: tuple[int, int]) -> None:
        super().__init__()
        self.grid = grid
        self.narrow = nn.Linear(channels, _MIXED_CHANNELS)
        self.mix = nn.Conv2d(_MIXED_CHANNELS, _MIXED_CHANNELS, 3, padding=1, groups=_MIXED_CHANNELS)

    def forward(self, patches: Tensor) -> Tensor:
        patches = self.narrow(patches)
        picture = functional.gelu(patches).unflatten(1, self.grid).permute(0, 3, 1, 2)
        return functional.gelu(patches + self.mix(picture).flatten(2).transpose(1, 2))


class Heads(Network):
    """Members of two builds on two depths of the backbone, since they make different mistakes."""

    mean: Tensor
    spread: Tensor

    def __init__(
        self, schema: Schema, targets: Targets, sample: Tensor, grid: tuple[int, int], members: int
    ) -> None:
        """`sample` is some training photos' features: [photos, depths, patches, channels]."""
        super().__init__(schema, targets)
        self.register_buffer("mean", sample.mean((0, 2))[:, None])
        self.register_buffer("spread", sample.std((0, 2))[:, None] + 1e-3)
        channels, shape = sample.shape[-1], self.base_rates.shape
        self.members = nn.ModuleList(
            nn.Sequential(
                NeighbourMixing(channels, grid), AttentionPooling(_MIXED_CHANNELS, grid, *shape)
            )
            if member % 2
            else AttentionPooling(channels, grid, *shape)
            for member in range(members)
        )

    def chances(self, photos: int, device: torch.device) -> tuple[Tensor, ...]:
        kept = torch.ones(photos, *self.spread.shape, device=device)
        return (functional.dropout(kept, _CHANNEL_DROPOUT),)

    def forward(self, patches: Tensor, kept: Tensor | None = None) -> Tensor:
        if torch.is_autocast_enabled(patches.device.type):
            patches = patches.bfloat16()  # once, where autocast would do it for every product
        else:
            patches = patches.float()
        scale = (1 / self.spread).expand(len(patches), -1, -1, -1)
        scale = (scale if kept is None else scale * kept).to(patches.dtype)
        mean = self.mean.to(patches.dtype)
        depths = [(patches[:, at] - mean[at]) * scale[:, at] for at in range(len(mean))]
        return torch.stack(
            [member(depths[at // 2 % len(depths)]) for at, member in enumerate(self.members)]
        )
