"""Estimating the light in a crop (colour constancy), and how far the estimate may be out.

Light is counted in stops, the base 2 logarithm of a gain on linear RGB. No single cue is safe: a
wall may be yellow, and dark skin is no sign of shade. So most corrections need two cues, and go
only as far as both do. The constants were chosen on FairFace.
"""

from dataclasses import dataclass

import numpy as np

from models.vision.colours.samples import Samples
from models.vision.colours.spaces import Floats, luminance, stops

_EYE_WHITES = (-1.3, -0.6)
"""The stops between which the white of a well lit eye lies, counted from the scene's white."""
_LIGHTEST_SKIN = -0.5
_MAX_EXPOSURE = 3
_CLEAR_CONTRASTS = (0.5, 1.5)
"""An eye with less than the first shows no white, and one with the second shows it plainly."""
_SKIN_TINT, _SKIN_TINT_RANGE = np.array([1.05, 0, -0.55]), 0.25
"""The stops of skin's channels over its green, in white light, and how far people differ."""
_EVEN = 1.0
"""The shape of a face alone puts this many stops between its shaded and its lit skin."""


@dataclass(frozen=True, eq=False)
class Light:
    exposure: float
    """How far the scene's white is below the file's. It is never positive."""
    shade: float
    """The light on the face, less that on the scene."""
    cast: Floats
    """The light's colour, as stops for each channel that leave the skin's luminance as it is."""
    error: float
    """The standard deviation of the error in the light on the face."""

    def removed_from_skin(self, colour: Floats) -> Floats:
        return colour * np.exp2(-self.exposure - self.shade - self.cast)


def estimate_light(samples: Samples, expected_skin: Floats | None) -> Light:
    """Estimates the light. `expected_skin` is the skin's colour by its tag, if there is one."""
    eye = max(samples.eyes, key=lambda eye: eye.contrast)
    clarity = float(np.interp(eye.contrast, _CLEAR_CONTRASTS, (0, 1)))
    scene, white, skin = stops(luminance(np.stack([samples.brightest, eye.white, samples.skin])))
    # Before a dark wall nothing is white, and then the face itself shows the least that white is.
    scene = max(scene, white - _EYE_WHITES[1], skin - _LIGHTEST_SKIN)
    exposure = float(np.clip(scene, -_MAX_EXPOSURE, 0))

    shade = white - exposure - np.clip(white - exposure, *_EYE_WHITES)
    if expected_skin is None:
        shade *= 0.5 * clarity
    else:
        shade = agreed(shade, skin - exposure - stops(luminance(expected_skin)))

    off_skin = _tint(samples.skin) - _SKIN_TINT
    off_skin -= off_skin.clip(-_SKIN_TINT_RANGE, _SKIN_TINT_RANGE)
    cast = agreed(_tint(samples.brightest), off_skin)
    cast += stops(luminance(samples.skin * np.exp2(-cast))) - skin

    errors = (
        0.2,
        0.15 * exposure,
        0.5 * shade,
        0.6 * (1 - clarity),
        0.5 * max(0, samples.unevenness - _EVEN),
        0.5 * np.linalg.norm(off_skin),
        1.5 * samples.clipped,
    )
    return Light(exposure, float(shade), cast, float(np.linalg.norm(errors)))


def agreed(first: Floats | float, second: Floats | float) -> Floats:
    """Returns the smaller of two corrections, or zero where they point different ways."""
    return np.clip(first, np.minimum(second, 0), np.maximum(second, 0))


def _tint(colour: Floats) -> Floats:
    return stops(colour) - stops(colour[1])
