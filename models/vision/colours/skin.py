"""The skin's colour, from its pixels and its tone as a person would judge it in any light.

In stops, a skin pixel is the skin's reflectance plus the light on the face. The tone is a Gaussian
prior on the first. The white of an eye is a rough gauge of the second, and so tells dark skin from
shade. In good light the result follows the pixels, and in bad light the tone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erf, hypot, sqrt

import numpy as np

from models.vision.colours.light import Light, estimate_light
from models.vision.colours.samples import Samples
from models.vision.colours.spaces import Floats, from_lab, lab_of_hex, luminance, stops, to_lab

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
_LIGHTNESS, _REFLECTANCE = _SWATCHES[:, 0], stops(luminance(from_lab(_SWATCHES)))
_STEP = float(-np.diff(_LIGHTNESS).mean())
_LIGHTNESS_RANGE = (20, 88)

# These are in stops, and were chosen on FairFace.
_TONE_ERROR = 0.3
"""How far the skin of people with one tone spreads about its swatch."""
_OWN_LIGHT, _OWN_LIGHT_CHANCE = 2, 0.6
"""How far, and how often, a face is in a light of its own: in shade, or in a flash."""
_SLOPES, _INTERCEPTS = np.array([0.8, 0.15]), np.array([-0.55, -0.85])
"""The lines from a swatch to well lit skin, and to the white of an eye, into which skin blurs.

The light swatches are lighter than any skin is in a photo that has a true white.
"""
_EYE_ERRORS = (1.2, 0.3)
"""The error of the eye's white, in a blurred or shut eye and in a clear one."""
_HIDDEN_LIGHT = 0.45
"""The error that is left where the light shows no fault. It counts only towards the confidence."""
_GOOD_LIGHT = 0.3
"""The light's error up to which the skin's undertone is believed in full."""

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
    expected = float(np.average(_REFLECTANCE, weights=chances))
    variance = np.average((_REFLECTANCE - expected) ** 2, weights=chances) + _TONE_ERROR**2
    light = estimate_light(samples)
    reflectance, weight, error = _posterior(samples, light, expected, variance)
    lightness = np.clip(to_lab(np.full(3, np.exp2(reflectance)))[0], *_LIGHTNESS_RANGE)
    typical = _typical_skin(lightness)

    seen = samples.skin * np.exp2(-light.cast)
    undertone = to_lab(seen * np.exp2(reflectance - stops(luminance(seen)))) - typical
    undertone[0] = 0
    undertone *= _MAX_UNDERTONE / max(_MAX_UNDERTONE, hypot(*undertone))
    undertone *= weight * min(1, _GOOD_LIGHT / light.error) ** 2

    per_stop = np.log(2) / 3 * (lightness + 16)  # the slope of CIE L*
    confidence = erf(_STEP / (per_stop * hypot(error, weight * _HIDDEN_LIGHT)) / sqrt(2))
    return Skin(typical + undertone, confidence, weight, light)


def _posterior(
    samples: Samples, light: Light, expected: float, variance: float
) -> tuple[float, float, float]:
    """Returns the skin's reflectance, the weight of its pixels in that, and its standard deviation.

    The face is either in the scene's light or in one of its own. Each case is a Kalman update,
    and the two are averaged by their posterior probabilities.
    """
    seen = np.array([stops(luminance(samples.skin)), light.eye_white]) - light.exposure
    surprise = seen - (_SLOPES * expected + _INTERCEPTS)
    # The worse the light, the less alike it is on the eye and on the cheek.
    noise = np.diag([0, np.interp(light.eye_clarity, (0, 1), _EYE_ERRORS) ** 2 + light.error**2])
    lights = light.error**2 + light.exposure_error**2 + np.array([0, _OWN_LIGHT**2])
    covariances = variance * np.outer(_SLOPES, _SLOPES) + noise + lights[:, None, None]
    precisions = np.linalg.inv(covariances)
    evidence = -0.5 * (precisions @ surprise @ surprise + np.log(np.linalg.det(covariances)))
    chances = np.exp(evidence - evidence.max()) * (1 - _OWN_LIGHT_CHANCE, _OWN_LIGHT_CHANCE)
    chances /= chances.sum()
    gains = variance * precisions @ _SLOPES
    shifts = gains @ surprise
    spreads = variance * (1 - gains @ _SLOPES) + (shifts - chances @ shifts) ** 2
    weight = float(chances @ gains[:, 0] * _SLOPES[0])
    return expected + chances @ shifts, weight, sqrt(chances @ spreads)


def neighbouring_tones(lab: Floats) -> list[Floats]:
    """Returns the same skin a tone lighter and a tone darker, as far as skin goes."""
    undertone = lab - _typical_skin(lab[0])
    others = np.clip([lab[0] + _STEP, lab[0] - _STEP], *_LIGHTNESS_RANGE)
    return [_typical_skin(one) + undertone for one in others if abs(one - lab[0]) > _STEP / 3]


def _typical_skin(lightness: float) -> Floats:
    """Returns the colour of that lightness on the line through the swatches."""
    chroma = (np.interp(lightness, _LIGHTNESS[::-1], _SWATCHES[::-1, axis]) for axis in (1, 2))
    return np.array([lightness, *chroma])
