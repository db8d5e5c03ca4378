"""Labelled faces, and the varied views of them that the networks learn from."""

import cmath
import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from models.predictor.training.relighting import random_light, relit
from models.vision.faces import Frame
from models.vision.landmarks.layout import TIGHT, Points, frame_of, into

_HELD_OUT_EVERY = 10
_SHIFT, _ZOOM, _STRETCH, _DEGREES = 0.025, 0.06, 0.05, 4
"""The standard deviations of a view's framing, which are a little above the face finder's."""


@dataclass(frozen=True)
class Example:
    picture: Image.Image
    points: Points
    """In units of the picture's longest side."""

    def mirrored(self, partners: NDArray[np.intp]) -> "Example":
        width = self.picture.width / max(self.picture.size)
        points = self.points[partners] * (-1, 1, 1) + (width, 0, 0)
        return Example(ImageOps.mirror(self.picture), points)

    def cut(self, frame: Frame, side: int) -> "Example":
        return Example(frame.cut(self.picture, side), into(frame, self.points))

    def jittered(self, side: int, rng: Random) -> "Example":
        """Returns a tight crop that is a little off, of a wider or narrower face in new light."""
        width, height = self.picture.size
        picture = self.picture.resize((round(width * math.exp(rng.gauss(0, _STRETCH))), height))
        points = self.points * (picture.width / width, 1, 1) * max(width, height)
        points /= max(picture.size)
        centre = 0.5 + 0.5j + complex(rng.gauss(0, _SHIFT), rng.gauss(0, _SHIFT))
        edge = cmath.exp(complex(rng.gauss(0, _ZOOM), math.radians(rng.gauss(0, _DEGREES))))
        frame = frame_of(points).compose(TIGHT).compose(Frame(centre, edge))
        view = Example(picture, points).cut(frame, side)
        return Example(relit(view.picture, np.sqrt(random_light((side, side), rng))), view.points)


def read_examples(labels: Path) -> list[Example]:
    """Reads `files`, which are relative to the archive's folder, and their `points`, in pixels."""
    with np.load(labels) as archive:
        pictures = [Image.open(labels.parent / name).convert("RGB") for name in archive["files"]]
        return [
            Example(picture, points.astype(float) / max(picture.size))
            for picture, points in zip(pictures, archive["points"], strict=True)
        ]


def split(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Returns those to learn from, and those that are held out."""
    kept = [example for number, example in enumerate(examples) if number % _HELD_OUT_EVERY]
    return kept, examples[::_HELD_OUT_EVERY]


def mean_shape(examples: list[Example]) -> Points:
    """Returns the mean face in its tight crop."""
    return np.mean([into(frame_of(one.points).compose(TIGHT), one.points) for one in examples], 0)


def with_mirror_images(examples: list[Example]) -> list[Example]:
    shape = mean_shape(examples)
    shape -= shape.mean(0)
    partners = linear_sum_assignment(cdist(shape, shape * (-1, 1, 1), "sqeuclidean"))[1]
    return examples + [example.mirrored(partners) for example in examples]
