"""Convex cross-sections along an axis, which is the shape that cloth takes round a limb.

A section is held as its support function: how far it reaches in each of `DIRECTIONS`. Adding to
that loosens a garment, and the larger of two contains them both.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats

_COUNT = 48
_ANGLES = np.arange(_COUNT) * 2 * np.pi / _COUNT
DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)


@dataclass(frozen=True, eq=False)
class Tube:
    origin: Floats
    axes: Floats
    """As rows: the directions of the angles 0 and 90°, and the tube's own axis."""
    stations: Floats
    """The distances along the axis at which it was measured, in rising order."""
    support: Floats
    """Each section's support function: [stations, directions]."""

    @classmethod
    def around(cls, edges: Floats, origin: ArrayLike, axes: ArrayLike, stations: Floats) -> "Tube":
        """Measures a mesh's edges [edges, 2, 3]. A station that misses them takes its nearest."""
        origin, axes = np.asarray(origin, float), np.asarray(axes, float)
        start, end = ((edges - origin) @ axes.T).transpose(1, 0, 2)
        low, high = np.minimum(start[:, 2], end[:, 2]), np.maximum(start[:, 2], end[:, 2])
        cut_at = stations.clip(low.min() + 1e-3, high.max() - 1e-3)
        station, edge = np.nonzero((low <= cut_at[:, None]) & (cut_at[:, None] < high))
        start, span = start[edge], end[edge] - start[edge]
        crossings = start + span * ((cut_at[station] - start[:, 2]) / span[:, 2])[:, None]
        met, firsts = np.unique(station, return_index=True)
        support = np.maximum.reduceat(crossings[:, :2] @ DIRECTIONS.T, firsts)
        rounded = ndimage.gaussian_filter1d(support, 1, mode="wrap")
        return cls(origin, axes, stations, interpolated(stations, stations[met], rounded))

    def at(self, stations: ArrayLike) -> Floats:
        return interpolated(stations, self.stations, self.support)

    def points(
        self, stations: ArrayLike, angles: ArrayLike, support: Floats, within: Floats | None = None
    ) -> Floats:
        """Returns points on sections [..., directions], which broadcast with stations and angles.

        Angles are spread as on an ellipse that fits each section, or the section `within` it.
        """
        centre, radii = centre_and_radii(support if within is None else within)
        rays = radii * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        room = support - centre @ DIRECTIONS.T
        reach = (room / np.maximum(rays @ DIRECTIONS.T, 1e-9)).min(axis=-1, keepdims=True)
        along = np.multiply.outer(stations, self.axes[2])
        return self.origin + (centre + reach * rays) @ self.axes[:2] + along


def centre_and_radii(support: Floats) -> tuple[Floats, Floats]:
    """Returns the middle and the half sizes [..., 2] of each section's bounding box."""
    ahead, behind = support[..., [0, _COUNT // 4]], support[..., [_COUNT // 2, 3 * _COUNT // 4]]
    return (ahead - behind) / 2, (ahead + behind) / 2


def at_least(support: Floats, radius: ArrayLike) -> Floats:
    """Widens sections until each holds a circle about its middle."""
    centre, _ = centre_and_radii(support)
    return np.maximum(support, centre @ DIRECTIONS.T + np.asarray(radius)[..., None])


def with_mirror_image(support: Floats) -> Floats:
    """Widens sections until each holds its own reflection in the line of the angle 0."""
    return np.maximum(support, np.roll(support[:, ::-1], 1, axis=1))


def interpolated(at: ArrayLike, stations: Floats, rows: Floats) -> Floats:
    """Interpolates rows [stations, channels] linearly, and holds the first and the last."""
    index = np.asarray(np.interp(np.asarray(at), stations, np.arange(len(stations))))
    before = index.astype(int)
    after = np.minimum(before + 1, len(stations) - 1)
    return rows[before] + (index - before)[..., None] * (rows[after] - rows[before])
