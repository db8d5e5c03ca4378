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
_LIT_RANGE = (0.35, 0.8)
"""Shadows, nostrils and stray hair are darker than this range of skin, and shine is lighter."""
CLIPPED = 0.96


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
    weights = _cheek_weights(landmarks, masks["skin"] ** 3 + 1e-4)
    cells = np.flatnonzero(weights > weights.max() / 20)
    cells = cells[luminance(pixels[cells]).argsort()]
    skin, ranks = pixels[cells], weights[cells].cumsum() / weights[cells].sum()
    shaded, first, last = np.searchsorted(ranks, (0.2, *_LIT_RANGE))
    lit = np.exp2(stops(skin[first : last + 1]).mean(axis=0))
    rank = len(pixels) - len(pixels) // 200
    return Samples(
        pixels,
        masks,
        lit,
        float(stops(luminance(lit)) - stops(luminance(skin[shaded]))),
        float(np.average(skin[:, 0] > CLIPPED, weights=weights[cells])),
        np.partition(pixels, rank, axis=0)[rank],
        (sample_eye(crop, landmarks[0]), sample_eye(crop, landmarks[1])),
    )


def _cheek_weights(landmarks: Landmarks, skin: Floats) -> Floats:
    """Weighs skin by how near it is to a cheek or the nose: below glasses, above a beard."""
    eyes, nose, mouth = landmarks[:2], landmarks[2], landmarks[3:]
    centres = np.append((eyes + mouth) / 2, 0.3 * eyes.mean() + 0.7 * nose)
    # In a profile the landmarks are at the face's edge, and the cheek lies behind them.
    offsets = POINTS - centres.mean()
    across = skin * ((abs(offsets.imag) < _CHEEK_RADIUS) & (abs(offsets.real) < 0.25)) + 1e-9
    centres += np.average(offsets.real, weights=across)
    distances = abs(POINTS - centres[:, None]).min(axis=0)
    return skin * np.exp(-0.5 * (distances / _CHEEK_RADIUS) ** 2)
