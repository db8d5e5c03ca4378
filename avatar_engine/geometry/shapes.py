"""Signed distance functions of simple shapes, which are negative inside.

`XYZ` is coordinates as three arrays, so that a grid's axes broadcast and a list of points
works too.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.geometry.arrays import Floats

XYZ = Sequence[Floats] | Floats


def offset(xyz: XYZ, origin: ArrayLike) -> XYZ:
    return [axis - start for axis, start in zip(xyz, np.asarray(origin).tolist(), strict=True)]


def mirrored(xyz: XYZ) -> XYZ:
    """Folds X onto its positive side, so that a shape on the left also stands on the right."""
    return np.abs(xyz[0]), xyz[1], xyz[2]


def along(xyz: XYZ, direction: ArrayLike) -> Floats:
    x, y, z = np.asarray(direction).tolist()
    return xyz[0] * x + xyz[1] * y + xyz[2] * z


def norm(*parts: Floats) -> Floats:
    return np.sqrt(reduce(np.add, (part * part for part in parts)))


def ellipsoid(xyz: XYZ, centre: ArrayLike, radii: Sequence[float]) -> Floats:
    """Returns a distance that is exact for a sphere, and otherwise close near the surface.

    It is the implicit function |p / r| − 1 divided by the length of its gradient. It works in two
    dimensions too.
    """
    scaled = [axis / radius for axis, radius in zip(offset(xyz, centre), radii, strict=True)]
    reach = norm(*scaled) + 1e-6
    slope = norm(*(axis / radius for axis, radius in zip(scaled, radii, strict=True)))
    return (reach - 1) * reach / (slope + 1e-6 / min(radii))


def capsule(xyz: XYZ, start: ArrayLike, end: ArrayLike, radii: tuple[float, float]) -> Floats:
    """Returns the distance to a capsule that tapers from one radius to the other."""
    xyz, span = offset(xyz, start), np.subtract(end, start)
    t = np.clip(along(xyz, span / (span @ span)), 0, 1)
    from_axis = norm(*(axis - t * part for axis, part in zip(xyz, span.tolist(), strict=True)))
    return from_axis - (radii[0] + t * (radii[1] - radii[0]))


def smooth_min(a: Floats, b: Floats, width: float) -> Floats:
    """Returns the union of two shapes with a fillet: Inigo Quilez's quadratic smooth minimum."""
    return np.minimum(a, b) - np.maximum(width - np.abs(a - b), 0) ** 2 / (4 * width)


def smooth_max(a: Floats, b: Floats, width: float) -> Floats:
    """Returns the intersection of two shapes, with a rounded edge."""
    return -smooth_min(-a, -b, width)
