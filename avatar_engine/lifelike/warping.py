"""Spreading what is known at the landmarks smoothly over the head."""

import numpy as np
from scipy.linalg import solve
from scipy.spatial.distance import cdist

from avatar_engine.geometry.arrays import Floats
from avatar_engine.lifelike.features import EYES, LIPS, MOUTH, ON_SKIN

_REACH = 0.014
"""The kernel's length in metres. Little is left of a value at five times that."""
_NOISE = np.full(ON_SKIN, 0.03)
_NOISE[LIPS], _NOISE[np.r_[EYES.ravel(), MOUTH]] = 0.003, 0.0005


def spread(values: Floats, landmarks: Floats, places: Floats, trust: Floats | float = 1) -> Floats:
    """Interpolates the landmarks' values at other places, as a Gaussian process does.

    It passes closely through those of the lids and lips, and smooths the rest.
    """
    between = _kernel(landmarks, landmarks) + np.diag(_NOISE / np.square(trust))
    return np.asarray(_kernel(places, landmarks) @ solve(between, values, assume_a="pos"))


def _kernel(first: Floats, second: Floats) -> Floats:
    """Returns Matérn's, with ν = 3/2."""
    distances = (cdist(first, second) / _REACH).astype(np.float32)
    return np.asarray((1 + distances) * np.exp(-distances))
