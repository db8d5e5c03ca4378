"""Skin colour, read from the pixels. Nothing here classifies a person."""

import colorsys

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# In a FairFace crop this holds the nose and cheeks: below glasses, above a beard.
_CHEEKS = np.array([0.42, 0.455, 0.58, 0.545])
_SAMPLES = (24, 14)
# Shadows, nostrils and stray hair are darker than the first of these quantiles; shine is lighter
# than the second.
_LIT_RANGE = (0.65, 0.95)
# All skin, light or dark, lies within these under white light. Outside them it is the lamp or the
# film that was sampled, and the avatar would come out purple or grey.
_HUE, _HUE_RANGE = 23 / 360, 7 / 360
_VALUES, _MIN_SATURATIONS, _MAX_SATURATIONS = (
    (140, 200, 255),
    (0.38, 0.25, 0.18),
    (0.6, 0.53, 0.38),
)
_NO_HUE_BELOW = 0.08
# A well exposed picture has something nearly white in it. One without is taken to be too dark.
_WHITE, _WHITE_PERCENTILE, _MAX_GAIN = 240, 99.5, 1.6
_LUMA = np.array([0.299, 0.587, 0.114])


def sample_skin_colour(crop: Image.Image) -> str:
    """Returns the skin's colour as #rrggbb, as a well exposed photo would show it."""
    side = min(crop.size)
    box = tuple((_CHEEKS - 0.5) * side + np.tile(crop.size, 2) / 2)
    pixels = np.asarray(crop.resize(_SAMPLES, Image.Resampling.NEAREST, box)).reshape(-1, 3)
    darkest, lightest = (round(quantile * len(pixels)) for quantile in _LIT_RANGE)
    lit = pixels[pixels.sum(axis=1).argsort()[darkest:lightest]]
    colour = _without_colour_cast(np.median(lit, axis=0) * _exposure_gain(crop))
    return "#" + np.rint(colour).clip(0, 255).astype(np.uint8).tobytes().hex()


def _exposure_gain(crop: Image.Image) -> float:
    brightness = np.asarray(crop.resize((64, 64), Image.Resampling.NEAREST)).max(axis=2)
    lightest = float(np.percentile(brightness, _WHITE_PERCENTILE))
    return min(_MAX_GAIN, max(1, _WHITE / max(lightest, 1)))


def _without_colour_cast(colour: NDArray[np.float64]) -> NDArray[np.float64]:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    least, most = (np.interp(value, _VALUES, ends) for ends in (_MIN_SATURATIONS, _MAX_SATURATIONS))
    if saturation < _NO_HUE_BELOW:
        hue, saturation = _HUE, (least + most) / 2
    hue_offset = (hue - _HUE + 0.5) % 1 - 0.5
    hue = _HUE + np.clip(hue_offset, -_HUE_RANGE, _HUE_RANGE)
    tone = np.array(colorsys.hsv_to_rgb(hue, np.clip(saturation, least, most), 1))
    return tone * min(255, float(colour @ _LUMA) / float(tone @ _LUMA))
