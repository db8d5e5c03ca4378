"""Random changes of a crop's light, which teach a network to tell a person's colours from it.

Light multiplies what a surface reflects, so every change is a gain on linear RGB.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models.vision.colours.spaces import to_levels, to_linear

Gain = NDArray[np.float32]

_EXPOSURE_STOPS = (-2.5, 1.5)
_SHADE_STOPS = (-2.3, -0.5)
_LAMP_STOPS = (-0.9, 2.3)
"""How much redder than blue the light is: from an overcast sky to a filament lamp."""
_MAX_GREEN_STOPS = 0.2
_FACE_CENTRE, _FACE_RADII = (0.5, 0.49), (0.15, 0.2)
"""Where a FairFace-style crop has its face, across and down, as fractions of its side."""


def relit(picture: Image.Image, gain: Gain) -> Image.Image:
    """Multiplies a picture's linear RGB by a gain that broadcasts to [height, width, RGB]."""
    return Image.fromarray(to_levels(to_linear(picture.convert("RGB")) * gain))


def random_light(size: tuple[int, int], rng: Random) -> Gain:
    """Draws a gain [height, width, RGB]: another exposure or a shaded face, and maybe a lamp."""
    stops = np.zeros((size[1], size[0], 3), np.float32)
    kind = rng.random()
    if kind < 0.4:
        stops += rng.uniform(*_EXPOSURE_STOPS)
    elif kind < 0.7:
        stops += rng.uniform(*_SHADE_STOPS) * _shadow(size, rng)[..., None]
    if rng.random() < 0.35:
        warmth, green = rng.uniform(*_LAMP_STOPS), rng.uniform(-1, 1) * _MAX_GREEN_STOPS
        # A camera exposes for about the brightest channel, so a tint mostly darkens the others.
        tint = np.array([0, green - 0.42 * warmth, -warmth], np.float32)
        stops += tint - tint.max() + rng.uniform(-0.4, 0.4)
    return np.exp2(stops)


def _shadow(size: tuple[int, int], rng: Random) -> Gain:
    """Returns a soft ellipse [height, width] that covers the face, or more of the head."""
    grown, softness = rng.uniform(0.9, 1.5), rng.uniform(0.1, 0.6)
    across, down = (
        ((np.arange(side) - side / 2) / min(size) + 0.5 - centre - rng.uniform(-0.03, 0.03))
        / (radius * grown)
        for side, centre, radius in zip(size, _FACE_CENTRE, _FACE_RADII, strict=True)
    )
    inside = (1 - np.hypot(across, down[:, None])) / softness + 0.5
    return np.asarray(inside.clip(0, 1), np.float32)
