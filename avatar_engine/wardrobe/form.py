"""A dress form: the surface that a top takes on one body, and a chart of it.

The chart is a sewing pattern's front and back. `across` runs from −SIDE on the figure's right to
SIDE on its left, and `level` is a height. Above ARMPIT the chart's sides are the armholes, and its
top is the neckline and the shoulder seams.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.spatial import ConvexHull

from avatar_engine.geometry.arrays import FORWARD, UP, Floats, dot, mix, smoothstep, unit
from avatar_engine.geometry.paths import resampled
from avatar_engine.wardrobe.measures import (
    ARMPIT,
    HIP,
    LEVEL_STEP,
    LEVELS,
    NECK_AXIS,
    SHOULDER,
    WAIST,
    Measures,
)

FRONT, BACK = 0, 1
SIDE, NECK = 0.21, 0.07
NECK_DEPTHS = (0.068, 0.025)
STEEPEST = 0.4
"""The most that any cloth turns in, in metres for each metre that it falls or rises."""
_NECK_ANGLES = np.linspace(0, np.pi / 2, 9)
_COLUMNS = np.concatenate([NECK * np.sin(_NECK_ANGLES), np.linspace(NECK, SIDE, 13)[1:]])
_YOKE = np.linspace(0, 1, 15)
_AT_NECK, _CLEARANCE = 0.004, 0.004


@dataclass(frozen=True)
class Fit:
    ease: float = 0.012
    """The gap between the cloth and the body, in metres."""
    taper: float = 0.14
    """How closely it follows the waist: 0 hangs straight, and STEEPEST clings."""
    flare: float = 0.03
    """How much it widens below the hips, in metres for each metre that it falls."""
    tucked: bool = False
    clings: bool = False
    """Whether it lies on the collarbones, as it must where a low neckline shows them."""


class Form:
    def __init__(self, measures: Measures, fit: Fit, fineness: float) -> None:
        self.measures, self.fineness = measures, fineness
        self.is_fine = fineness > 0.6
        """Whether there are triangles to spare for folds, cuffs and the thickness of edges."""
        self.sag = min(0.0012 / fineness**2, 0.006)
        """How far flat faces cut inside the curve that their corners lie on."""
        self.fit = fit = replace(fit, ease=fit.ease + self.sag)
        # A chest is flatter than an ellipse, so equal steps in front take smaller angles.
        angles = np.pi / 2 * (0.76 * _COLUMNS / SIDE + 0.24 * (_COLUMNS / SIDE) ** 2)
        angles = np.stack([angles, np.pi - angles])[:, None]
        support = hanging(measures, fit)[:, None]
        trunk = measures.trunk.points(measures.trunk.stations[:, None], angles, support)
        grid = np.concatenate([trunk, self._yoke(trunk[:, -1])[:, 1:]], axis=1)
        for _ in range(4):
            inner = grid[:, -len(_YOKE) - 4 :]
            inner[:, 1:-1] = (inner[:, :-2] + 2 * inner[:, 1:-1] + inner[:, 2:]) / 4
        grid[:, : len(LEVELS), -1] = grid[:, : len(LEVELS), -1].mean(axis=0)
        normals = np.cross(np.gradient(grid, axis=2), np.gradient(grid, axis=1))
        normals = ndimage.gaussian_filter(unit(normals), (0, 1, 1, 0), mode="nearest")
        normals[BACK] *= -1
        normals[:, :, 0, 0] = 0
        at_seam = normals[:, -1, len(_NECK_ANGLES) - 1 :]
        at_seam[:] = at_seam.mean(axis=0)
        normals = unit(normals)
        self._settle(grid[:, len(LEVELS) :], normals[:, len(LEVELS) :])
        self._grid = np.concatenate([grid, normals], axis=-1)

    def steps(self, usual: float, fewest: int = 1) -> int:
        """Returns how many steps to divide something into, at this form's level of detail."""
        return max(fewest, round(usual * self.fineness))

    def at(self, across: ArrayLike, level: ArrayLike, side: ArrayLike) -> tuple[Floats, Floats]:
        """Returns the points and normals [..., 3] at places on the chart."""
        across, level, side = np.broadcast_arrays(across, level, side)
        column = np.interp(np.abs(across), _COLUMNS, np.arange(len(_COLUMNS)))
        up_yoke = ((level - ARMPIT) / (top_edge(across, side) - ARMPIT)).clip(0, 1)
        row = np.interp(level, LEVELS, np.arange(len(LEVELS))) + up_yoke * (len(_YOKE) - 1)
        places = np.stack([side, row, column]).reshape(3, -1)
        found = [
            ndimage.map_coordinates(channel, places, order=1, mode="nearest")
            for channel in np.moveaxis(self._grid, -1, 0)
        ]
        values = np.stack(found, axis=-1).reshape(*across.shape, 6)
        values[..., ::3] *= np.sign(across)[..., None]
        return values[..., :3], unit(values[..., 3:])

    def over(self, across: ArrayLike, level: ArrayLike, side: ArrayLike, lift: ArrayLike) -> Floats:
        points, normals = self.at(across, level, side)
        return points + normals * np.asarray(lift)[..., None]

    def _yoke(self, armpits: Floats) -> Floats:
        """Spans the shoulders with the convex hull of the chest: [sides, rows, columns, 3]."""
        measures = self.measures
        angles = np.stack([_NECK_ANGLES, np.pi - _NECK_ANGLES])
        base = measures.neck_base
        neckline = measures.neck.points(base, angles, measures.neck.at(base) + _AT_NECK)
        planes = self._hull(np.concatenate([armpits.reshape(-1, 3), neckline.reshape(-1, 3)]))
        shoulder, middle = measures.arm.origin, armpits[0, 0, 1] + 0.06
        seam = mix(
            neckline[0, -1], shoulder, (_COLUMNS[len(_NECK_ANGLES) :] - NECK) / (SIDE - NECK)
        )
        seam[:, 1] = middle
        seam = _leaving(planes, seam, UP)
        tops = np.concatenate([neckline, np.stack([seam, seam])], axis=1)
        # Each column arches from the armpits' level to its top, about a line through the shoulders.
        centres = mix(armpits[:, None], tops[:, None], _YOKE[:, None])
        centres[..., 1:] = middle, shoulder[2]
        facing = np.array([1, -1])[:, None]
        start, end = (
            np.arctan2(ends[..., 1] - middle, facing * (ends[..., 2] - shoulder[2]))[:, None]
            for ends in (armpits, tops)
        )
        pitch = start + (end - start) * _YOKE[:, None]
        ahead = facing[..., None] * np.cos(pitch)
        yoke = _leaving(planes, centres, np.sin(pitch)[..., None] * UP + ahead[..., None] * FORWARD)
        rise = _YOKE[:, None, None]
        yoke += (armpits - yoke[:, 0])[:, None] * (1 - rise) ** 3
        yoke += (tops - yoke[:, -1])[:, None] * rise**3
        return np.stack([resampled(half, _YOKE) for half in yoke.swapaxes(1, 2)]).swapaxes(1, 2)

    def _hull(self, borders: Floats) -> Floats:
        measures = self.measures
        skin, neck, arm = measures.skin, measures.neck, measures.arm
        below_neck = measures.neck_base - dot(skin.vertices - neck.origin, NECK_AXIS)
        chest = (below_neck > 0) & (skin.vertices[:, 1] > borders[0, 1] + 0.01) & ~measures.on_head
        chest &= (dot(skin.vertices - arm.origin, arm.axes[2]) < 0.05) | ~measures.on_arm
        chest &= skin.vertices[:, 0] > -1e-3
        ease = np.interp(below_neck[chest], (0, 0.07), (_AT_NECK / 2, self.fit.ease))
        # Cloth rests on the shoulders.
        ease *= 1 - 0.5 * skin.normals[chest, 1].clip(0)
        points = np.concatenate(
            [skin.vertices[chest] + skin.normals[chest] * ease[:, None], borders]
        )
        return np.asarray(ConvexHull(np.concatenate([points, points * (-1, 1, 1)])).equations)

    def _settle(self, yoke: Floats, normals: Floats) -> None:
        """Lifts the yoke where it is too near the skin and, if it clings, lowers the rest."""
        for _ in range(3 if self.fit.clings else 1):
            lack = _CLEARANCE + self.sag - self.measures.above_skin(yoke)
            lack = lack.clip(-0.02 * self.fit.clings, 0.012)
            lack *= smoothstep(_YOKE[1:], 0.1, 0.5)[:, None]
            lack = ndimage.gaussian_filter(ndimage.maximum_filter(lack, (1, 2, 1)), (0, 1, 1))
            lack[:, -1] = lack[:, -1].mean(axis=0)
            yoke += normals * lack[..., None]


def hanging(measures: Measures, fit: Fit) -> Floats:
    """Returns the sections [LEVELS, directions] of cloth that hangs from the chest and the hips."""
    slopes = np.interp(LEVELS, (HIP - 0.02, HIP + 0.08), (-fit.flare, fit.taper))
    support = _sloped(measures.trunk.support, slopes) + fit.ease
    if fit.tucked:
        close = _sloped(measures.trunk.support, np.full(len(LEVELS), STEEPEST)) + 0.002
        support = mix(close, support, smoothstep(LEVELS, WAIST, WAIST + 0.09))
    return support


def top_edge(across: ArrayLike, side: ArrayLike) -> Floats:
    """Returns the level of the neckline or the shoulder seam."""
    rounded = np.interp(np.abs(across), NECK * np.sin(_NECK_ANGLES), np.cos(_NECK_ANGLES))
    return SHOULDER - np.take(NECK_DEPTHS, np.asarray(side)) * rounded


def round_neck(degrees: ArrayLike, spread: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Returns across, level and side for places `spread` from the neck, at angles from ahead."""
    angles, spread = np.broadcast_arrays(np.radians(degrees), spread)
    side = (np.cos(angles) < 0).astype(int)
    drop = (np.take(NECK_DEPTHS, side) + spread) * np.abs(np.cos(angles))
    return (NECK + spread) * np.sin(angles), SHOULDER - drop, side


def _sloped(support: Floats, slopes: Floats) -> Floats:
    fall = np.cumsum(slopes)[:, None] * LEVEL_STEP
    support = np.maximum.accumulate((support - fall)[::-1])[::-1] + fall
    rise = STEEPEST * LEVELS[:, None]
    over_hips = LEVELS > HIP
    support[over_hips] = np.maximum.accumulate((support + rise)[over_hips]) - rise[over_hips]
    return np.asarray(ndimage.gaussian_filter1d(support, 1, axis=0, mode="nearest"))


def _leaving(planes: Floats, starts: Floats, rays: Floats) -> Floats:
    """Returns where rays leave a convex hull that they start in."""
    room = np.maximum(-(starts @ planes[:, :3].T + planes[:, 3]), 1e-4)
    reach = (room / np.maximum(rays @ planes[:, :3].T, 1e-9)).min(axis=-1, keepdims=True)
    return starts + reach * rays
