"""Trains the body parser again: python -m models.predictor.training.parsing FIGURES.npz PORTRAITS

`avatar_engine.mannequins` renders the figures. PORTRAITS is a folder of FairFace crops, whose
corners are the backgrounds.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from models.predictor.training.parsing.scenes import backgrounds, staged
from models.predictor.training.progress import Progress
from models.predictor.training.small_networks import fitted, save
from models.vision.colours.spaces import Floats
from models.vision.outfit.parsing import COLUMNS, COVERS, NETWORK, PATCH, PLACES, ROWS, body_encoder
from models.vision.outfit.view import body_box, cut

_VIEWS, _STEPS, _BATCH = 2, 1500, 512


class Probe(nn.Module):
    """A linear map of each patch alone, which has little room to learn what only renders show."""

    def __init__(self) -> None:
        super().__init__()
        self.linear = nn.Sequential(nn.Dropout(0.5), nn.Linear(2 * 384, len(COVERS) + len(PLACES)))

    def forward(self, features: Tensor) -> Tensor:
        """Maps [photos, blocks, patches, channels] to logits [photos, patches, covers + places]."""
        return self.linear(features.transpose(1, 2).flatten(2) / 8)


def main(figures: Path, portraits: Path) -> None:
    torch.manual_seed(0)
    features, shares = (
        torch.from_numpy(np.concatenate(each))
        for each in zip(*_examples(figures, portraits), strict=True)
    )
    save(_fitted_probe(features, shares), torch.zeros(1, 2, ROWS * COLUMNS, 384), NETWORK)


def _examples(figures: Path, portraits: Path) -> Iterator[tuple[Floats, Floats]]:
    """Yields features [patches, blocks, channels] and each label's share [patches, labels]."""
    scenery, rng = backgrounds(sorted(portraits.glob("*.jpg"))), np.random.default_rng(0)
    with np.load(figures) as archive:
        rows = list(
            zip(*(archive[n] for n in ("pixels", "covers", "places", "faces")), strict=True)
        )
    for pixels, covers, places, (x, y, side) in Progress().track("Encoding", rows * _VIEWS):
        side *= rng.uniform(0.85, 1.2)
        # Some photos end at the thighs or the knees.
        height = min(len(pixels), round(y + side * rng.uniform(2, 8)))
        box = body_box(complex(x + rng.normal(0, 0.12 * side), y), side, height)
        scene = cut(staged(pixels, covers, scenery, rng).crop((0, 0, len(pixels), height)), box)
        masks = [covers == code for code in range(1, len(COVERS))]
        masks += [(places == code) & (covers > 0) for code in range(len(PLACES))]
        maps = (cut(Image.fromarray(mask[:height].astype(np.float32)), box) for mask in masks)
        shares = np.column_stack([np.asarray(one.reduce(PATCH)).ravel() for one in maps])
        empty = 1 - shares[:, : len(COVERS) - 1].sum(1, keepdims=True)
        features = body_encoder()(np.asarray(scene)[None])[0].swapaxes(0, 1)
        yield features.astype(np.float16), np.hstack([empty, shares])


def _fitted_probe(features: Tensor, shares: Tensor) -> Probe:
    probe, sizes = Probe(), [len(COVERS), len(PLACES)]
    # Patches of rare things, such as shoes and forearms, are drawn more often.
    chances = shares.clamp(min=0) @ shares.mean(0).rsqrt()

    def loss() -> Tensor:
        batch = torch.multinomial(chances, _BATCH, replacement=True)
        logits = probe(features[batch, :, None].float())[:, 0]
        pairs = zip(logits.split(sizes, 1), shares[batch].split(sizes, 1), strict=True)
        return torch.stack([cross_entropy(*pair) for pair in pairs]).sum()

    return fitted(probe, loss, _STEPS)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
