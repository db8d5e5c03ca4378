"""Finding an iris near an eye's landmark, and sampling it and the white beside it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from models.vision.colours.spaces import Floats, luminance, stops, to_linear

# Lengths are in the pixels of a patch, which has 448 of them to the crop's side.
_PIXELS_PER_SIDE = 448
_HALF_WIDTH, _HALF_HEIGHT = 26, 14
_IRIS, _WHITE = 6, 14
"""The iris's radius, and how far from its centre the white is sought."""
_Y, _X = np.mgrid[-_IRIS : _IRIS + 1, -_WHITE : _WHITE + 1]
_RADIUS = np.hypot(_X, _Y)
_DISC = (_RADIUS < _IRIS - 1) & (_Y > -4)
_SIDES = (abs(_X) > _IRIS) & (abs(_X) < _WHITE - 1) & (_Y > -2) & (_Y < 4)
_RING = (_RADIUS > 2.4) & (_RADIUS < _IRIS - 1) & (_Y >= 0) & (_Y < 4)
"""The part of the iris that is clear of the pupil, and of the upper lid and its shadow."""
_KERNEL = (_SIDES / _SIDES.sum() - _DISC / _DISC.sum()).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Eye:
    iris: Floats
    white: Floats
    contrast: float
    """By how many stops the iris is darker than its dimmer side. A shut or blurred eye has few."""


def sample_eye(crop: Image.Image, landmark: complex) -> Eye:
    """Samples the dark disc between two light sides that is nearest to a square crop's landmark."""
    import cv2

    step = crop.width / _PIXELS_PER_SIDE
    centre = np.array([landmark.real, landmark.imag]) * crop.width
    reach = np.array([_HALF_WIDTH, _HALF_HEIGHT]) * step
    size, box = (2 * _HALF_WIDTH, 2 * _HALF_HEIGHT), (*(centre - reach), *(centre + reach))
    patch = to_linear(crop.transform(size, Image.Transform.EXTENT, box))
    # Skin is dark in its weakest channel, and the white of an eye is not.
    levels = np.log2(np.minimum(patch[..., 1], patch[..., 2]) + 0.004, dtype=np.float32)
    response = cv2.matchTemplate(levels, _KERNEL, cv2.TM_CCORR)
    top, left = np.unravel_index(response.argmax(), response.shape)
    window = np.s_[top : top + len(_KERNEL), left : left + _KERNEL.shape[1]]
    patch, levels = patch[window], levels[window]
    sides = (levels[_SIDES & half].mean() for half in (_X < 0, _X > 0))
    white = patch[_SIDES][levels[_SIDES].argsort()[-8:]].mean(axis=0)
    ring = patch[_RING][luminance(patch[_RING]).argsort()]
    iris = ring[len(ring) // 5 : -len(ring) // 3].mean(axis=0)  # less lashes and reflections
    return Eye(iris, white, float(min(sides) - levels[_DISC].mean()))


def eye_white(eyes: tuple[Eye, Eye], skin: float) -> tuple[float, float]:
    """Returns the luminance of the eyes' whites, and how plainly they are seen, from 0 to 1.

    Luminances, the skin's too, are in stops.
    """
    left, right = stops(luminance(np.stack([eye.white for eye in eyes]))).tolist()
    white = (left + right) / 2
    sharp = sum(min(1, max(0, eye.contrast - 0.3)) for eye in eyes) / 2
    # Whites that differ are glare on glasses, or the wall beside a profile.
    alike = np.interp(abs(left - right), (0.6, 1.6), (1, 0))
    # No skin is lighter than they are, unless they lie in the brow's shadow.
    lit = np.interp(white - skin, (-0.8, -0.1), (0, 1))
    return max(white, skin), float(sharp * alike * lit)
