"""The colour and the stripes of a garment that the parser has found."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter1d

from models.vision.colours.modes import SAME_COLOUR, commonest, difference
from models.vision.colours.parts import CLOTH_LIGHTNESS
from models.vision.colours.spaces import Floats, luminance, to_lab, to_linear
from models.vision.outfit.parsing import PATCH
from models.vision.outfit.view import ZOOM, BodyView

_SAMPLES, _MIN_SAMPLES = 400, 30
_SURE, _CORE = 0.4, 0.75
"""A garment's mask must peak above the first, and is read where it is this share of its peak."""
_LIT = (0.4, 0.9)
_SAME_CLOTH = 1.5 * SAME_COLOUR
"""The light changes more from a dress's top to its hem than within either."""
_MAX_BRIGHTENING = 2.0
_STRIPE_CONTRAST, _STRIPE_SHARE, _MIN_STRIPE_EDGES = 5.0, 0.45, 6


@dataclass(frozen=True, eq=False)
class Cloth:
    colour: Floats
    """The commonest, in CIELAB."""
    stripes: Floats | None
    """The second colour, if it plainly runs in level stripes."""

    def is_like(self, other: "Cloth") -> bool:
        own = (colour for colour in (self.colour, self.stripes) if colour is not None)
        return any(difference(colour, other.colour) < _SAME_CLOTH for colour in own)


def lab_in_white_light(view: BodyView, cast: Floats) -> Floats:
    """Returns the view [rows, columns, CIELAB] without a cast, and with its brightest as white."""
    pixels = to_linear(view.picture)
    white = max(float(np.quantile(luminance(pixels[::4, ::4]), 0.995)), 1 / _MAX_BRIGHTENING)
    return to_lab(pixels * np.exp2(-cast) / white)


def read_cloth(lab: Floats, mask: Floats) -> Cloth | None:
    """Reads the garment that has this mask of patches, if it is plain where that is."""
    if mask.max() < _SURE:
        return None
    size = lab.shape[1], lab.shape[0]
    fine = np.asarray(
        Image.fromarray(mask.astype(np.float32)).resize(size, Image.Resampling.BILINEAR)
    )
    core = fine > _CORE * mask.max()
    samples = lab[core][:: max(1, core.sum() // _SAMPLES)]
    if len(samples) < _MIN_SAMPLES:
        return None
    colour, _ = commonest(samples, np.ones(len(samples)), _LIT)
    others = samples[difference(samples, colour) > SAME_COLOUR]
    stripes = None
    if len(others) >= _MIN_SAMPLES and _is_striped(lab, core):
        stripes = commonest(others, np.ones(len(others)), _LIT)[0]
    return Cloth(np.array([np.clip(colour[0], *CLOTH_LIGHTNESS), *colour[1:]]), stripes)


def _is_striped(lab: Floats, core: NDArray[np.bool_]) -> bool:
    """Says whether the colour swings up and down a garment's middle, and hardly across it."""
    half_width = ZOOM * PATCH * 3 // 4
    middle = max(half_width, round(np.nonzero(core)[1].mean()))
    strip = lab[core[:, middle], middle - half_width : middle + half_width]
    if len(strip) < 3 * half_width:
        return False
    fine = strip - gaussian_filter1d(strip.mean(1), half_width / 2, axis=0)[:, None]
    rows = fine.mean(1)
    swing = rows[:, rows.var(0).argmax()]
    signs = np.sign(swing[abs(swing) > _STRIPE_CONTRAST])
    is_level = rows.var(0).sum() > _STRIPE_SHARE * fine.var((0, 1)).sum()
    return bool(
        is_level
        and np.median(abs(swing)) > _STRIPE_CONTRAST
        and np.count_nonzero(np.diff(signs)) >= _MIN_STRIPE_EDGES
    )
