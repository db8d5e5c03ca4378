"""The locator and the refiner, and their training."""

import numpy as np
import torch
from torch import Tensor, nn

from models.predictor.training.small_networks import convolution, fitted
from models.vision.colours.spaces import Floats
from models.vision.encoding.framing import Pixels
from models.vision.landmarks.finding import SIDE, windows
from models.vision.landmarks.layout import KEYS

_GRID, _CHANNELS, _WIDTH = 14, 2 * 384, 64
_LOCATOR_BATCH, _REFINER_BATCH = 16, 4
_MISSES = (1.0, 3.5)
"""The least and the greatest standard deviation, in pixels, of a training window's centre."""


class Locator(nn.Module):
    """Every patch votes for where each key is, and for how much its vote should count."""

    places: Tensor
    mean: Tensor

    def __init__(self, mean: Tensor) -> None:
        super().__init__()
        axis = (torch.arange(_GRID) + 0.5) / _GRID
        self.register_buffer("places", torch.cartesian_prod(axis, axis).flip(1))
        self.register_buffer("mean", mean)
        self.narrow = nn.Linear(_CHANNELS, _WIDTH)
        self.normalise = nn.Sequential(nn.BatchNorm2d(_WIDTH), nn.Dropout2d(0.05))
        self.mix = nn.ModuleList(convolution(_WIDTH, _WIDTH) for _ in range(3))
        self.vote = nn.Conv2d(_WIDTH, 3 * len(KEYS), 1)

    def votes(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Returns places [photos, patches, keys, 2] and weights [photos, patches, keys, 1]."""
        values = self.narrow(features.transpose(1, 2).flatten(2)).unflatten(1, (_GRID, _GRID))
        values = self.normalise(values.permute(0, 3, 1, 2))
        for mix in self.mix:
            values = values + mix(values)
        votes = self.vote(values).permute(0, 2, 3, 1).reshape(len(values), -1, len(KEYS), 3)
        # A crop is aligned, so each key is sought near its usual place.
        distances = (self.places[:, None] - self.mean).square().sum(-1, keepdim=True)
        weights = (votes[..., 2:] - distances / (2 * 0.08**2)).softmax(1)
        return self.places[:, None] + 0.04 * votes[..., :2], weights

    def forward(self, features: Tensor) -> Tensor:
        """Maps the encoder's features to keys [photos, keys, 2], in units of the crop's side."""
        places, weights = self.votes(features)
        return (places * weights).sum(1)


class Refiner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Sequential(nn.Conv2d(3, 24, 5, 3, bias=False), nn.BatchNorm2d(24))
        self.parts = nn.Sequential(
            nn.ReLU(), convolution(24, 40, 2), convolution(40, 64, 2), nn.Flatten()
        )
        self.whole = nn.Sequential(nn.Linear(64 * 9, 128, bias=False), nn.BatchNorm1d(128))
        self.of_key = nn.Parameter(torch.zeros(len(KEYS), 128))
        self.answer = nn.Parameter(0.02 * torch.randn(len(KEYS), 128, 5))

    def forward(self, cut: Tensor) -> Tensor:
        """Maps windows [photos, keys, rows, columns, RGB] to [photos, keys, 6], in pixels.

        The six are the key's offset from the centre, and a square root of that offset's precision.
        """
        pixels = cut.flatten(0, 1).float()
        pixels = pixels - pixels.mean((1, 2, 3), keepdim=True)
        pixels = pixels / (pixels.abs().mean((1, 2, 3), keepdim=True) + 4)
        values = self.whole(self.parts(self.edges(pixels.permute(0, 3, 1, 2))))
        values = (values.unflatten(0, (-1, len(KEYS))) + self.of_key).relu()
        x, y, across, down, shear = torch.einsum("pkc,kco->opk", values, self.answer)
        root = (0.5 * across.exp(), 0.3 * shear, torch.zeros_like(x), 0.5 * down.exp())
        return torch.stack([2 * x, 2 * y, *root], dim=-1)


def fitted_locator(features: Tensor, keys: Tensor, steps: int) -> Locator:
    network = Locator(keys.mean(0))

    def loss() -> Tensor:
        batch = torch.randint(len(keys), (_LOCATOR_BATCH,))
        places, weights = network.votes(features[batch].float())
        misses = places - keys[batch, None]
        # Asking it of each vote too gives many examples a photo, where there are few photos.
        each = (misses.abs() * weights).sum(1).mean()
        return (misses * weights).sum(1).norm(dim=-1).mean() + 0.5 * each

    return fitted(network, loss, steps)


def fitted_refiner(crops: Pixels, keys: Floats, shares: Tensor, steps: int) -> Refiner:
    """Trains on windows round misplaced keys. `shares` says how often each crop is drawn."""
    network, rng = Refiner(), np.random.default_rng(0)

    def loss() -> Tensor:
        batch = torch.multinomial(shares, _REFINER_BATCH).numpy()
        true = keys[batch]
        starts = (
            true + rng.normal(0, rng.uniform(*_MISSES, (*true.shape[:2], 1)), true.shape) / SIDE
        )
        cut, centres = map(np.stack, zip(*map(windows, crops[batch], starts), strict=True))
        outputs = network(torch.from_numpy(cut))
        misses = outputs[..., :2] - torch.from_numpy((true - centres) * SIDE).float()
        scaled = (outputs[..., 2:].unflatten(-1, (2, 2)) * misses[..., None, :]).sum(-1)
        # This is the likelihood of a Laplace distribution, which forgives a label that is far off.
        return (1.7 * scaled.norm(dim=-1) - (outputs[..., 2] * outputs[..., 5]).log()).mean()

    return fitted(network, loss, steps)
