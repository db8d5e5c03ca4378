"""The skin's colour, from its pixels and its tone as a person would judge it in any light.

The two are averaged by the inverse of their variances. So in good light the result follows the
pixels, and in bad light the tone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erf, hypot, sqrt

import numpy as np

from models.vision.colours.light import Light, estimate_light
from models.vision.colours.samples import Samples
from models.vision.colours.spaces import Floats, from_lab, lab_of_hex, to_lab

SKIN_TONES = {
    "very_light": "#f3d5c3",
    "light": "#e6bc9f",
    "light_medium": "#d3a07c",
    "medium": "#b9835d",
    "medium_dark": "#976442",
    "dark": "#71482f",
    "very_dark": "#4d3122",
}
_SWATCHES = np.stack([lab_of_hex(colour) for colour in SKIN_TONES.values()])
_LIGHTNESS = _SWATCHES[:, 0]
_STEP = float(-np.diff(_LIGHTNESS).mean())
_LIGHTNESS_RANGE = (20, 88)
_TONE_ERROR = 6
"""How far in lightness the skin of people with one tone spreads about its swatch."""
_HIDDEN_LIGHT = 0.6
"""The error in stops that is left on FairFace where the light shows no fault."""
_GOOD_LIGHT = 0.35
"""The light's error, in stops, up to which the skin's undertone is believed in full."""
_MAX_UNDERTONE = 5
"""How far in ΔE skin is pinker, yellower or greyer than the swatches. More than that is light."""


@dataclass(frozen=True, eq=False)
class Skin:
    lab: Floats
    confidence: float
    """The probability that the true lightness is within one tone of this."""
    from_pixels: float
    """The weight that the pixels had, from 0 to 1. The tone had the rest."""
    light: Light


def estimate_skin(samples: Samples, tones: Mapping[str, float] | None) -> Skin:
    """Estimates the skin's colour. `tones` has each of `SKIN_TONES`' probability, if known."""
    chances = [tones.get(name, 0) for name in SKIN_TONES] if tones else None
    expected = np.average(_LIGHTNESS, weights=chances)
    variance = np.average((_LIGHTNESS - expected) ** 2, weights=chances) + _TONE_ERROR**2
    light = estimate_light(samples, from_lab(_typical_skin(expected)) if tones else None)
    seen = to_lab(light.removed_from_skin(samples.skin))

    per_stop = np.log(2) / 3 * (max(seen[0], expected) + 16)  # the slope of CIE L*
    # With no tone, a pull towards the middle would lighten all dark skin and darken all light skin.
    weight = float(variance / (variance + (per_stop * light.error) ** 2)) if tones else 1.0
    lightness = np.clip(expected + weight * (seen[0] - expected), *_LIGHTNESS_RANGE)
    error = hypot(
        weight * per_stop * hypot(light.error, _HIDDEN_LIGHT), (1 - weight) * sqrt(variance)
    )

    undertone = (seen - _typical_skin(seen[0])) * min(1, _GOOD_LIGHT / light.error)
    undertone *= weight * _MAX_UNDERTONE / max(_MAX_UNDERTONE, np.linalg.norm(undertone))
    return Skin(_typical_skin(lightness) + undertone, erf(_STEP / error / sqrt(2)), weight, light)


def neighbouring_tones(lab: Floats) -> list[Floats]:
    """Returns the same skin a tone lighter and a tone darker, as far as skin goes."""
    undertone = lab - _typical_skin(lab[0])
    others = np.clip([lab[0] + _STEP, lab[0] - _STEP], *_LIGHTNESS_RANGE)
    return [_typical_skin(one) + undertone for one in others if abs(one - lab[0]) > _STEP / 3]


def _typical_skin(lightness: float) -> Floats:
    """Returns the colour of that lightness on the line through the swatches."""
    chroma = (np.interp(lightness, _LIGHTNESS[::-1], _SWATCHES[::-1, axis]) for axis in (1, 2))
    return np.array([lightness, *chroma])
