"""The commonest of some CIELAB colours, where shading makes one colour many."""

import numpy as np

from models.vision.colours.spaces import Floats

SAME_COLOUR = 11
_SHADING_COUNTS_LESS = np.array([0.4, 1, 1], np.float32)


def difference(first: Floats, second: Floats) -> Floats:
    return np.sqrt((first - second) ** 2 @ _SHADING_COUNTS_LESS**2)


def commonest(lab: Floats, weights: Floats, lit: tuple[float, float]) -> tuple[Floats, float]:
    """Returns the mode, between two quantiles of its lightness, and its share of the weight."""
    points = lab * _SHADING_COUNTS_LESS
    squares = (points**2).sum(axis=1)
    alike = squares + squares[:, None] - 2 * points @ points.T < SAME_COLOUR**2
    shares = alike @ weights / weights.sum()
    members = lab[alike[shares.argmax()]]
    first, last = (int(quantile * len(members)) for quantile in lit)
    return members[members[:, 0].argsort()[first : last + 1]].mean(axis=0), float(shares.max())
