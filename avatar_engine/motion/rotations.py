"""Rotation matrices from vectors. Each function takes one vector, or one for each frame."""

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.geometry.arrays import Floats, dot, length, reject, unit


def basis(first: Floats, second: Floats) -> Floats:
    """Returns axes, as columns: along `first`, towards `second`, and across both.

    The result is a rotation even where the two are parallel or zero.
    """
    first = unit(np.where(length(first)[..., None] > 1e-9, first, [0.0, 1.0, 0.0]))
    second = reject(unit(second), first)
    any_other = reject(np.eye(3)[np.abs(first).argmin(axis=-1)], first)
    second = unit(np.where(length(second)[..., None] > 1e-6, second, any_other))
    return np.stack(np.broadcast_arrays(first, second, np.cross(first, second)), axis=-1)


def angle_between(first: Floats, second: Floats) -> Floats:
    """Returns radians, from 0 to π."""
    return np.arctan2(length(np.cross(first, second)), dot(first, second))


def about(axis: Floats, angle: Floats) -> Floats:
    """Returns the rotation by `angle` radians about a unit axis."""
    return Rotation.from_rotvec(axis * angle[..., None]).as_matrix()


def swing(start: Floats, end: Floats) -> Floats:
    """Returns the least rotation that points `start` along `end`."""
    return about(basis(start, np.cross(start, end))[..., 1], angle_between(start, end))


def inverse(rotations: Floats) -> Floats:
    return rotations.swapaxes(-1, -2)


def rotate(rotations: Floats, vectors: Floats) -> Floats:
    return np.einsum("...ij,...j->...i", rotations, vectors)
