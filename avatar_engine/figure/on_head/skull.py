"""The reference body's head and shoulders, in the head's frame.

The frame has the world's axes, and its origin is at eye level, just before the ears. Lengths in it
are the metres of a head that is 22.5 cm high.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.spatial import ConvexHull, KDTree

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.regions import regions
from avatar_engine.geometry.arrays import Floats, length, unit
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.geometry.paths import resampled

_SCALE, _EYES = 1.05, np.array([0, -0.002, 0.0646])
_DEGREES = 2
_BEARINGS, _ELEVATIONS = np.meshgrid(np.arange(0, 181, _DEGREES), np.arange(-90, 91, _DEGREES))

Outline = Sequence[tuple[float, float, float]]
"""Points in millimetres, on or near the left half of the head, from the front round to the back."""


def rays(bearings: ArrayLike, elevations: ArrayLike) -> Floats:
    """Returns unit directions, from degrees round from the front and degrees above the level."""
    around, up = np.broadcast_arrays(np.radians(bearings), np.radians(elevations))
    return np.stack([np.cos(up) * np.sin(around), np.sin(up), np.cos(up) * np.cos(around)], -1)


@dataclass(frozen=True, eq=False)
class RadialMap:
    """A symmetric surface, as its distance from a centre in every direction."""

    centre: Floats
    radii: Floats

    @classmethod
    def of(cls, points: Floats, centre: ArrayLike) -> "RadialMap":
        """Maps the outermost of a dense cloud of points."""
        empty = cls(np.asarray(centre), np.zeros(_BEARINGS.shape))
        cells = tuple(np.rint(empty.cells(points)).astype(int))
        np.maximum.at(empty.radii, cells, length(points - empty.centre))
        _, nearest = ndimage.distance_transform_edt(empty.radii == 0, return_indices=True)
        return cls(empty.centre, empty.radii[tuple(nearest)])

    def blurred(self, degrees: float) -> "RadialMap":
        radii = ndimage.gaussian_filter(self.radii, degrees / _DEGREES, mode="mirror")
        return RadialMap(self.centre, radii)

    def angles(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Returns each point's bearing, on either side, and its elevation."""
        x, y, z = np.moveaxis(np.subtract(points, self.centre), -1, 0)
        return np.degrees(np.arctan2(np.abs(x), z)), np.degrees(np.arctan2(y, np.hypot(x, z)))

    def cells(self, points: Floats) -> Floats:
        bearings, elevations = self.angles(points)
        return np.stack([elevations + 90, bearings]) / _DEGREES

    def look_up(self, table: Floats, points: Floats) -> Floats:
        cells = self.cells(points).reshape(2, -1)
        found = ndimage.map_coordinates(table, cells, order=1, mode="nearest")
        return found.reshape(points.shape[:-1])

    def height(self, points: Floats) -> Floats:
        return length(points - self.centre) - self.look_up(self.radii, points)

    def along(self, directions: Floats, height: ArrayLike = 0) -> Floats:
        """Returns the points at a height above the surface, in directions from the centre."""
        radii = np.add(self.look_up(self.radii, self.centre + directions), height)
        return self.centre + unit(directions) * radii[..., None]

    def onto(self, points: ArrayLike, height: ArrayLike = 0) -> Floats:
        return self.along(np.subtract(points, self.centre), height)

    def clear_of(self, points: Floats, gap: ArrayLike) -> Floats:
        """Pushes out the points that are less than `gap` above the surface."""
        return self.onto(points, np.maximum(self.height(points), gap))

    def outwards(self, points: Floats) -> Floats:
        return unit(points - self.centre)


@dataclass(frozen=True, eq=False)
class Patch:
    """The part of a surface between two outlines. Without an upper one it reaches the top."""

    surface: RadialMap
    lower: Outline
    upper: Outline | None = None

    def edges(self, bearings: Floats) -> tuple[Floats, Floats]:
        """Returns the elevations of the upper and the lower edge."""
        bearings = np.abs(bearings)
        lower = np.interp(bearings, *self._angles(self.lower))
        if self.upper is None:
            return np.full_like(lower, 90), lower
        return np.maximum(np.interp(bearings, *self._angles(self.upper)), lower), lower

    def grid(self, bearings: Floats, fractions: Floats) -> Floats:
        """Returns points [fractions, bearings, 3], from the upper edge at 0 to the lower at 1."""
        upper, lower = self.edges(bearings)
        down = np.reshape(fractions, (len(fractions), -1))
        return self.surface.along(rays(bearings, upper + down * (lower - upper)))

    def depth(self, points: Floats) -> Floats:
        """Returns how far within the patch points are, which is negative outside it."""
        return self.surface.look_up(self._depths, points)

    @cached_property
    def reach(self) -> float:
        """The greatest bearing in the patch."""
        return float(self.corners[-1])

    @cached_property
    def corners(self) -> Floats:
        """The bearings at which an edge turns."""
        return np.unique(self._angles([*self.lower, *(self.upper or ())])[0].round(1))

    def _angles(self, outline: Outline) -> tuple[Floats, Floats]:
        return self.surface.angles(np.divide(outline, 1000))

    @cached_property
    def _depths(self) -> Floats:
        bearings = np.linspace(0, self.reach, 181)
        edges = self.grid(bearings, np.array([1] if self.upper is None else [0, 1]))
        is_open = np.subtract(*self.edges(bearings)) > 0
        rim = resampled(edges[:, is_open], np.linspace(0, 1, 150)).reshape(-1, 3)
        distances, _ = KDTree(rim).query(self.surface.along(rays(_BEARINGS, _ELEVATIONS)))
        upper, lower = self.edges(_BEARINGS.astype(float))
        within = (lower < _ELEVATIONS) & (upper >= _ELEVATIONS) & (self.reach >= _BEARINGS)
        return np.where(within, distances, -distances)


def in_frame(points: Floats) -> Floats:
    """Moves points on the reference body into the head's frame."""
    return (points - reference_body().skeleton.joint("LeftEye") * (0, 1, 1)) * _SCALE + _EYES


def on_reference(points: Floats) -> Floats:
    return (points - in_frame(np.zeros(3))) / _SCALE


@cache
def bust() -> Mesh:
    """Returns the outer skin of the reference body, without its ears, in the head's frame."""
    mesh, unseen = reference_body().mesh, regions().hidden | regions().ears
    return Mesh(in_frame(mesh.vertices), mesh.faces).only(
        np.asarray(~unseen[mesh.faces].any(axis=1))
    )


@cache
def _head_points() -> Floats:
    return bust().touching(bust().vertices[:, 1] > -0.15).sampled_points(0.003)[0]


@cache
def skull() -> RadialMap:
    """Returns the head without its ears."""
    return RadialMap.of(_head_points(), (0, 0.015, -0.008)).blurred(3)


@cache
def jaw() -> RadialMap:
    """Returns the head as seen from behind the mouth, from where the chin hides nothing."""
    return RadialMap.of(_head_points(), (0, -0.05, 0.02)).blurred(2)


@cache
def wrapped_head() -> RadialMap:
    """Returns the head as cloth would lie on it: over the ears, and from the chin to the nape."""
    _, y, z = (vertices := in_frame(reference_body().mesh.vertices)).T
    centre = np.array([0, -0.01, -0.005])
    hull = ConvexHull(
        vertices[(y > -0.07 - 0.6 * (z + 0.04).clip(0, 0.085)) & (z < 0.094)] - centre
    )
    slopes = rays(_BEARINGS, _ELEVATIONS) @ (hull.equations[:, :3] / -hull.equations[:, 3:]).T
    return RadialMap(centre, 1 / slopes.max(axis=2)).blurred(4)


@cache
def shoulders() -> RadialMap:
    x, y, _ = bust().vertices.T
    points, _ = bust().touching((y < -0.13) & (y > -0.45) & (abs(x) < 0.24)).sampled_points(0.005)
    return RadialMap.of(points, (0, -0.3, -0.04)).blurred(3)
