"""Estimating the light of a crop's scene (colour constancy), and how far the face may differ.

Light is counted in stops, the base 2 logarithm of a gain on linear RGB. The constants were chosen
on FairFace.
"""

import math
from dataclasses import dataclass

import numpy as np

from models.vision.colours.eyes import eye_white
from models.vision.colours.samples import CLIPPED, Samples
from models.vision.colours.spaces import Floats, luminance, stops

_LIGHTEST_SKIN, _LIGHTEST_EYE = -0.5, -0.4
"""The most that skin and the white of an eye reflect, in stops from white."""
_MAX_EXPOSURE = 3
_SKIN_TINT, _SKIN_TINT_RANGE = np.array([1.05, 0, -0.55]), 0.25
"""The stops of skin's channels over its green, in white light, and how far people differ."""
_EVEN = 1.0
"""The shape of a face alone puts this many stops between its shaded and its lit skin."""


@dataclass(frozen=True, eq=False)
class Light:
    exposure: float
    """How far the scene's white is below the file's. It is never positive."""
    exposure_error: float
    """The standard deviation of the error in that."""
    error: float
    """The same for the light on the cheeks, even if the face is in the scene's light."""
    cast: Floats
    """The light's colour, as stops for each channel that leave the skin's luminance as it is."""
    eye_white: float
    """The luminance of the eyes' whites, which gauges the light on the face itself."""
    eye_clarity: float


def estimate_light(samples: Samples) -> Light:
    """Takes the brightest of the scene for white (the white-patch method), within limits."""
    scene, skin = stops(luminance(np.stack([samples.brightest, samples.skin])))
    eye, clarity = eye_white(samples.eyes, skin)
    # Before a dark wall nothing is white, and then the face shows the least that white can be.
    white = max(scene, eye - _LIGHTEST_EYE, skin - _LIGHTEST_SKIN)
    exposure = float(np.clip(white, -_MAX_EXPOSURE, 0))

    # A wall may be yellow and a face ruddy, so a cast is only what both show.
    off_skin = _tint(samples.skin) - _SKIN_TINT
    off_skin -= off_skin.clip(-_SKIN_TINT_RANGE, _SKIN_TINT_RANGE)
    cast = agreed(_tint(samples.brightest), off_skin)
    cast += stops(luminance(samples.skin * np.exp2(-cast))) - skin

    # Where much of the scene is too bright for the file, its white may be any amount brighter.
    blown = (samples.pixels[:, 1] > CLIPPED).mean()
    exposure_error = -0.12 * exposure + min(0.8, 3 * float(blown))
    error = math.hypot(
        0.2,  # in the best light
        0.5 * (1 - clarity),  # with no eyes to check it by
        0.5 * max(0, samples.unevenness - _EVEN),  # from one side
        0.5 * np.linalg.norm(off_skin),  # coloured, or a picture with no colour
        1.5 * samples.clipped,  # too bright for the file
    )
    return Light(exposure, exposure_error, error, cast, eye, clarity)


def agreed(first: Floats | float, second: Floats | float) -> Floats:
    """Returns the smaller of two corrections, or zero where they point different ways."""
    return np.clip(first, np.minimum(second, 0), np.maximum(second, 0))


def _tint(colour: Floats) -> Floats:
    return stops(colour) - stops(colour[1])
