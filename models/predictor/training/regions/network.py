"""A small U-Net that learns region masks, and its training."""

import torch
from torch import Tensor, nn
from torch.nn.functional import affine_grid, cross_entropy, grid_sample, interpolate

from models.predictor.training.small_networks import convolution, fitted
from models.vision.colours.regions import INPUT_SIDE, REGIONS

_BATCH = 16
_GAMMA = 2.2


class UNet(nn.Module):
    places: Tensor

    def __init__(self) -> None:
        super().__init__()
        axis = torch.linspace(-1, 1, INPUT_SIDE // 4)
        self.register_buffer("places", torch.stack(torch.meshgrid(axis, axis, indexing="ij"))[None])
        self.place = nn.Conv2d(2, 24, 1)
        self.down = nn.ModuleList(
            [
                convolution(3, 16, 2),
                convolution(16, 24, 2),
                nn.Sequential(convolution(24, 40, 2), convolution(40, 40)),
                nn.Sequential(convolution(40, 64, 2), convolution(64, 64), convolution(64, 64)),
            ]
        )
        self.narrow = nn.ModuleList(
            convolution(wide, narrow, size=1) for wide, narrow in ((64, 40), (40, 24), (24, 16))
        )
        self.up = nn.ModuleList(
            [convolution(40, 40), convolution(24, 24), nn.Conv2d(16, len(REGIONS), 1)]
        )

    def forward(self, pixels: Tensor) -> Tensor:
        """Maps sRGB from 0 to 1 [photos, 3, rows, columns] to logits at half that size."""
        values, skips = pixels - 0.5, []
        for depth, down in enumerate(self.down):
            values = down(values)
            if depth == 1:  # A crop is aligned, so a pixel's place says much.
                values = values + self.place(self.places)
            skips.append(values)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            values = up(interpolate(narrow(values), scale_factor=2, mode="bilinear") + skip)
        return values


def fitted_network(pixels: Tensor, masks: Tensor, steps: int) -> UNet:
    """Trains on pixels [photos, 3, rows, columns] and masks [photos, regions, rows, columns]."""
    network = UNet()
    has_headwear = masks[:, REGIONS.index("headwear")].mean(dim=(1, 2)) > 0.02

    def loss() -> Tensor:
        batch = torch.multinomial(1.0 + has_headwear, _BATCH, replacement=True)
        inputs, targets = _moved(_recoloured(pixels[batch], masks[batch]), masks[batch])
        return cross_entropy(network(inputs.contiguous(memory_format=torch.channels_last)), targets)

    return fitted(network, loss, steps)


def _recoloured(pixels: Tensor, masks: Tensor) -> Tensor:
    """Relights each photo and each region, so that no region is known by its colour alone."""
    count = len(pixels)
    tinted = torch.tensor(
        [0.1 if name == "skin" else 0.3 if name == "hair" else 0.6 for name in REGIONS]
    )
    stops = 0.7 * torch.randn(count, len(REGIONS), 1)
    stops = stops + tinted[:, None] * torch.randn(count, len(REGIONS), 3)
    stops = stops + 0.7 * torch.randn(count, 1, 1) + 0.3 * torch.randn(count, 1, 3) - 0.2
    stops = stops * (torch.rand(count, 1, 1) < 0.7)
    gains = torch.einsum("prc,pryx->pcyx", torch.exp2(stops / _GAMMA), masks)
    pixels = (pixels * interpolate(gains, scale_factor=2)).clamp(0, 1)
    return torch.where(torch.rand(count, 1, 1, 1) < 0.05, pixels.mean(1, keepdim=True), pixels)


def _moved(pixels: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """Mirrors, zooms, shears and shifts photos with their masks."""
    count = len(pixels)
    matrices = torch.eye(2, 3) * (0.85 + 0.3 * torch.rand(count, 1, 1))
    matrices += 0.06 * torch.randn(count, 2, 3)
    matrices[:, :, 0] *= torch.randn(count, 1).sign()

    def sampled(planes: Tensor) -> Tensor:
        grid = affine_grid(matrices, list(planes.shape), align_corners=False)
        return grid_sample(planes, grid, padding_mode="border", align_corners=False)

    return sampled(pixels), sampled(masks)
