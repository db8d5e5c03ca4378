"""Trains the region network again: python -m models.predictor.training.regions DATASET

The dataset holds FairFace-style crops with the `portrait` attributes. Its test split is held out.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from models.datasets.folder import open_dataset
from models.predictor.training.crops import read_crop
from models.predictor.training.regions.network import fitted_network
from models.predictor.training.regions.pseudo_labels import FRAMING, pseudo_labels, without_position
from models.predictor.training.small_networks import save
from models.vision.colours.regions import NETWORK, REGIONS, thumbnail
from models.vision.encoding.backbones import DINOV2_SMALL
from models.vision.encoding.encoder import Encoder
from models.vision.encoding.framing import Pixels
from models.vision.faces import TEMPLATE, Landmarks, find_faces

_STEPS = 6000
_SCRAMBLED_PHOTOS = 64


def main(folder: Path) -> None:
    torch.manual_seed(0)
    dataset = open_dataset(folder)
    crops = [read_crop(dataset.path_of(photo)) for photo in dataset.photos]
    tags = [dataset.schema.decode(codes) for codes in dataset.tags]
    masks = pseudo_labels(crops, _features(crops), [_landmarks(crop) for crop in crops], tags)
    pixels = torch.from_numpy(np.stack(list(map(thumbnail, crops)))).permute(0, 3, 1, 2) / 255
    held_out = torch.tensor([photo.split == "test" for photo in dataset.photos])
    network = fitted_network(pixels[~held_out], masks[~held_out], _STEPS)
    save(network, pixels[:1], NETWORK)
    found, wanted = network(pixels[held_out]).argmax(1), masks[held_out].argmax(1)
    for code, name in enumerate(REGIONS):
        ours, theirs = found == code, wanted == code
        overlap = (ours & theirs).sum() / (ours | theirs).sum()
        print(f"{name}: IoU {overlap:.2f} with the pseudo-labels of {len(found)} held-out photos")


def _features(crops: list[Image.Image]) -> Tensor:
    encoder, rng = Encoder(DINOV2_SMALL, FRAMING), np.random.default_rng(0)

    def encoded(pictures: Iterable[Pixels]) -> Tensor:
        return torch.stack([torch.tensor(encoder(one[None])[0, -1]).half() for one in pictures])

    scrambled = (
        np.roll(np.rot90(FRAMING.pixels(crop), turns), rng.integers(FRAMING.width, size=2), (0, 1))
        for turns, crop in enumerate(crops[:_SCRAMBLED_PHOTOS])
    )
    return without_position(encoded(map(FRAMING.pixels, crops)), encoded(scrambled))


def _landmarks(crop: Image.Image) -> Landmarks:
    filling = (face for face in find_faces(crop, [224]) if face.frame.fills_picture)
    return next((face.landmarks_in_picture for face in filling), TEMPLATE)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
