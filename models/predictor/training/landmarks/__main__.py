"""Trains the landmark networks again: python -m models.predictor.training.landmarks LABELS.npz

One face in ten is held out, for benchmarks/landmarks.py to measure.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from models.predictor.training.landmarks.examples import read_examples, split, with_mirror_images
from models.predictor.training.landmarks.networks import fitted_locator, fitted_refiner
from models.predictor.training.progress import Progress
from models.predictor.training.small_networks import save
from models.vision.encoding.framing import Pixels
from models.vision.landmarks.finding import BASIS, LOCATOR, REFINER, SIDE, face_encoder, windows
from models.vision.landmarks.layout import KEYS
from models.vision.landmarks.quality import turn
from models.vision.landmarks.shapes import ShapeBasis

_VIEWS, _COMPONENTS = 3, 96
_LOCATOR_STEPS, _REFINER_STEPS = 2000, 4500
_PROFILE_DEGREES, _PROFILE_SHARE = 35, 0.35
"""The refiner sees a profile less often, since its labels are rough and its points go unused."""


def main(labels: Path) -> None:
    torch.manual_seed(0)
    faces, rng = with_mirror_images(split(read_examples(labels))[0]), Random(0)
    views = [face.jittered(SIDE, rng) for face in faces * _VIEWS]
    crops = np.stack([np.asarray(view.picture) for view in views])
    shapes = np.stack([view.points for view in views])
    keys, basis = shapes[:, KEYS, :2].astype(np.float32), ShapeBasis.of(shapes, _COMPONENTS)
    yaws = torch.tensor([abs(turn(shape, basis.mean)[0]) for shape in shapes])
    shares = torch.where(yaws > _PROFILE_DEGREES, _PROFILE_SHARE, 1.0)
    features = _features(crops)
    locator = fitted_locator(features, torch.from_numpy(keys), _LOCATOR_STEPS)
    refiner = fitted_refiner(crops, keys, shares, _REFINER_STEPS)
    save(locator, features[:1].float(), LOCATOR)
    save(refiner, torch.from_numpy(windows(crops[0], keys[0])[0][None]), REFINER)
    basis.write(BASIS)


def _features(crops: Pixels) -> Tensor:
    encoder = face_encoder()
    encoded = (encoder(crop[None]) for crop in Progress().track("Encoding", list(crops)))
    return torch.cat([torch.from_numpy(one).half() for one in encoded])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
