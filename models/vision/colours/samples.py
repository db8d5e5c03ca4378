"""Sampling the colours of a face crop as they are in the photo, light included."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from models.vision.colours.eyes import Eye, sample_eye
from models.vision.colours.regions import MASK_SIDE, segment, thumbnail
from models.vision.colours.spaces import Floats, luminance, stops, to_linear
from models.vision.faces import Landmarks

_ROWS, _COLUMNS = (np.mgrid[:MASK_SIDE, :MASK_SIDE].reshape(2, -1) + 0.5) / MASK_SIDE
POINTS = _COLUMNS + 1j * _ROWS
"""The centre of each cell, as x + iy in units of the crop's side."""
_CHEEK_RADIUS = 0.04
_LIT_RANGE = (0.4, 0.85)
"""Shadows, nostrils and stray hair are darker than this range of skin, and shine is lighter."""
_CLIPPED = 0.96


@dataclass(frozen=True, eq=False)
class Samples:
    """Every colour here is in linear RGB."""

    pixels: Floats
    """The crop, at the size of the masks: [cells, RGB]."""
    masks: dict[str, Floats]
    """Each region's probability: [cells]."""
    skin: Floats
    """The lit skin of the cheeks and the nose."""
    unevenness: float
    """How many stops lie between the shaded and the lit part of that skin."""
    clipped: float
    """The fraction of that skin that is too bright for the file."""
    brightest: Floats
    """The level of each channel that only specks exceed."""
    eyes: tuple[Eye, Eye]


def sample_colours(crop: Image.Image, landmarks: Landmarks) -> Samples:
    if crop.width != crop.height:
        crop = ImageOps.fit(crop, (min(crop.size),) * 2)
    small = thumbnail(crop)
    masks = {name: mask.ravel() for name, mask in segment(small).items()}
    pixels = to_linear(small[::2, ::2].reshape(-1, 3))
    weights = _near_cheeks(landmarks) * (masks["skin"] ** 3 + 1e-4)
    cells = np.flatnonzero(weights > weights.max() / 20)
    cells = cells[luminance(pixels[cells]).argsort()]
    skin, ranks = pixels[cells], weights[cells].cumsum() / weights[cells].sum()
    shaded, first, last = np.searchsorted(ranks, (0.2, *_LIT_RANGE))
    lit = skin[first : last + 1].mean(axis=0)
    rank = len(pixels) - len(pixels) // 200
    return Samples(
        pixels,
        masks,
        lit,
        float(stops(luminance(lit)) - stops(luminance(skin[shaded]))),
        float(np.average(skin[:, 0] > _CLIPPED, weights=weights[cells])),
        np.partition(pixels, rank, axis=0)[rank],
        (sample_eye(crop, landmarks[0]), sample_eye(crop, landmarks[1])),
    )


def _near_cheeks(landmarks: Landmarks) -> Floats:
    """Weighs cells by how near they are to a cheek or the nose: below glasses, above a beard."""
    eyes, nose, mouth = landmarks[:2], landmarks[2], landmarks[3:]
    cheeks = 0.55 * eyes + 0.45 * mouth
    # As the head turns, the near cheek lies further behind the landmarks.
    cheeks -= 0.6 * (nose - cheeks.mean()).real
    centres = np.append(cheeks, (eyes.mean() + nose) / 2)
    return np.exp(-0.5 * (abs(POINTS - centres[:, None]).min(axis=0) / _CHEEK_RADIUS) ** 2)
