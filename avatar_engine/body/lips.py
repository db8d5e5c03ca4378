"""Closing the slit that reshaping a face can leave between its lips."""

import numpy as np

from avatar_engine.body.rings import LIP_RINGS, lower_lip, mouth_rings
from avatar_engine.geometry.arrays import Floats, smoothstep

_OVERLAP = 0.0009


def with_sealed_lips(points: Floats) -> Floats:
    rings, points = mouth_rings(), points.copy()
    lips = np.flatnonzero((rings >= 0) & (rings < LIP_RINGS))
    is_lower = lower_lip()[lips]
    edges = [points[lips[(rings[lips] == 1) & (is_lower == lower)]] for lower in (False, True)]
    upper, lower = (np.interp(points[lips, 0], *edge[edge[:, 0].argsort(), :2].T) for edge in edges)
    gap = (upper - lower + _OVERLAP).clip(0) * smoothstep(rings[lips], LIP_RINGS, 2)
    points[lips, 1] += np.where(is_lower, gap, -gap) / 2
    return points
