"""Distances along paths of points, [..., points, 3]."""

import numpy as np

from avatar_engine.geometry.arrays import Floats, length


def travel(paths: Floats) -> Floats:
    """Returns how far along its path each point is."""
    return length(np.diff(paths, axis=-2, prepend=paths[..., :1, :])).cumsum(axis=-1)


def resampled(paths: Floats, fractions: Floats) -> Floats:
    """Returns the points at fractions [rows] or [paths, rows] of the length of each path."""
    gone = travel(paths) + 1e-9 * np.arange(paths.shape[1])
    # Each path is given its own range of the axis, so that one interpolation serves them all.
    apart = 2.0 * np.arange(len(paths))[:, None]
    known = (gone / gone[:, -1:] + apart).ravel()
    axes = paths.reshape(-1, 3).T
    return np.stack([np.interp(fractions + apart, known, axis) for axis in axes], axis=-1)
