"""Signed distances to simple shapes: negative inside.

A `Place` is X, Y and Z apart, so that a grid's three axes broadcast and a list of points works too.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.geometry.arrays import Floats

Place = Sequence[Floats] | Floats


def offset(place: Place, origin: ArrayLike) -> Place:
    return [axis - start for axis, start in zip(place, np.asarray(origin).tolist(), strict=True)]


def mirrored(place: Place) -> Place:
    """A shape on the left then stands on the right too."""
    return np.abs(place[0]), place[1], place[2]


def along(place: Place, direction: ArrayLike) -> Floats:
    x, y, z = np.asarray(direction).tolist()
    return place[0] * x + place[1] * y + place[2] * z


def norm(*parts: Floats) -> Floats:
    return np.sqrt(reduce(np.add, (part * part for part in parts)))


def ellipsoid(place: Place, centre: ArrayLike, radii: Sequence[float]) -> Floats:
    """Exact for a sphere, and close near the surface otherwise. Works in two dimensions too."""
    scaled = [axis / radius for axis, radius in zip(offset(place, centre), radii, strict=True)]
    reach = norm(*scaled) + 1e-6
    slope = norm(*(axis / radius for axis, radius in zip(scaled, radii, strict=True))) + 1e-6 / min(
        radii
    )
    return (reach - 1) * reach / slope


def limb(place: Place, start: ArrayLike, end: ArrayLike, radii: tuple[float, float]) -> Floats:
    """A capsule that tapers from one radius to the other."""
    place, span = offset(place, start), np.subtract(end, start)
    share = np.clip(along(place, span / (span @ span)), 0, 1)
    apart = norm(*(axis - share * part for axis, part in zip(place, span.tolist(), strict=True)))
    return apart - (radii[0] + share * (radii[1] - radii[0]))


def blend(a: Floats, b: Floats, width: float) -> Floats:
    """The union, with a fillet."""
    return np.minimum(a, b) - np.maximum(width - np.abs(a - b), 0) ** 2 / (4 * width)


def trim(a: Floats, b: Floats, width: float) -> Floats:
    """The intersection, with a rounded edge."""
    return -blend(-a, -b, width)
