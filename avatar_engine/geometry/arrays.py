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


def reject(vectors: Floats, axis: Floats) -> Floats:
    """Returns the vector rejection: what is left without the component along a unit axis."""
    return vectors - dot(vectors, axis)[..., None] * axis


def smoothstep(values: ArrayLike, start: float, end: float | Floats) -> Floats:
    """Returns 3t² − 2t³, where t runs from 0 at `start` to 1 at `end` and is clamped."""
    t = np.clip((np.asarray(values) - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def mix(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Floats:
    """Interpolates linearly between colours or vectors [..., 3], by a fraction [...] of `b`."""
    return np.asarray(a) + np.subtract(b, a) * np.asarray(t)[..., None]
