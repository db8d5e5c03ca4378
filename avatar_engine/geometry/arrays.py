"""Small array helpers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

LEFT, UP, FORWARD = np.eye(3)


def length(vectors: ArrayLike) -> Floats:
    vectors = np.asarray(vectors)
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def unit(vectors: ArrayLike) -> Floats:
    return np.asarray(vectors) / np.maximum(length(vectors), 1e-12)[..., None]


def dot(a: Floats, b: Floats) -> Floats:
    return np.einsum("...i,...i", a, b)


def across(vectors: Floats, axis: Floats) -> Floats:
    """What is left of vectors without their part along a unit axis."""
    return vectors - dot(vectors, axis)[..., None] * axis


def ramp(values: ArrayLike, start: float, end: float) -> Floats:
    """0 at `start`, 1 at `end`, and smooth between."""
    share = np.clip((np.asarray(values) - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def mix(a: ArrayLike, b: ArrayLike, share: ArrayLike) -> Floats:
    """Colours or vectors [..., 3], by a share [...] of `b`."""
    return np.asarray(a) + np.subtract(b, a) * np.asarray(share)[..., None]
