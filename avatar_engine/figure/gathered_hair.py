"""Ponytails, plaits, locs and buns."""

import math

import numpy as np

from avatar_engine.figure.head import SKULL_CENTRE
from avatar_engine.figure.locks import (
    Drape,
    Lock,
    lock_along,
    on_skull,
    outwards,
    spread_over_skull,
)
from avatar_engine.figure.loose_hair import hanging_paths, smoothed
from avatar_engine.figure.scalp import grown_zone, hair_zone
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    Floats,
    length,
    reject,
    smoothstep,
    unit,
)

_TIES = {
    ("one", "high"): [(0, 1, -0.6)],
    ("one", "low"): [(0, -0.35, -1)],
    ("two", "high"): [(0.8, 0.8, -0.25), (-0.8, 0.8, -0.25)],
    ("two", "low"): [(0.85, -0.5, -0.55), (-0.85, -0.5, -0.55)],
    ("many", "high"): [
        (0.9, 0.55, -0.1),
        (-0.9, 0.55, -0.1),
        (0, 1, -0.15),
        (0.45, 0.4, -0.9),
        (-0.45, 0.4, -0.9),
    ],
    ("many", "low"): [
        (0.85, -0.4, -0.55),
        (-0.85, -0.4, -0.55),
        (0.3, -0.45, -1),
        (-0.3, -0.45, -1),
    ],
}
"""The direction of each tie from the middle of the skull, by `braid_count` and `braid_position`."""
_THICKNESS = {"one": 1.0, "two": 0.82, "many": 0.6}
_LOC_ENDS = {"neck": -0.1, "long": -0.23}


def tied_locks(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    """Returns hair that is drawn to ties, with a bun, a plait or a bunch at each."""
    if style["braid"] == "no":
        return []
    kind, count = style["braid_type"], style["braid_count"]
    position = style["braid_position"] if style["headwear"] == "none" else "low"
    ties = on_skull(SKULL_CENTRE + np.array(_TIES[count, position]), 0.006)
    locks = [] if style["side_length"] == "shaved" else _drawn_to(ties, style)
    for tie in ties:
        if kind == "bun":
            locks += _bun(tie, _THICKNESS[count])
        elif kind == "plait":
            locks += _plait(_tail(tie, 0.25, 0.02, drape), 0.0125 * _THICKNESS[count])
        else:
            locks += _bunch(_tail(tie, 0.21, 0.042, drape), style, _THICKNESS[count], rng)
    return locks


def _drawn_to(ties: Floats, style: Style) -> list[Lock]:
    """Returns ridges that run from the hairline to the nearest tie."""
    roots = spread_over_skull(520)
    roots = roots[(np.abs(grown_zone(style, roots.T) + 0.011) < 0.007) & (roots[:, 1] < 0.062)]
    t = np.linspace(0, 1, 16)[:, None]
    paths = (root + t * (ties[length(ties - root).argmin()] - root) for root in roots)
    return [lock_along(on_skull(path, 0.002), (0.005, 0.008, 0.008)) for path in paths]


def _tail(tie: Floats, reach: float, spring: float, drape: Drape) -> Floats:
    """Returns a path that goes out from the tie, over, and down, clear of the skull."""
    level = unit(reject(outwards(tie), UP))
    heading, path = outwards(tie), [tie]
    for _ in range(round(reach / 0.01)):
        heading = unit(heading + 0.01 / spring * (0.5 * level * (heading[1] > 0) - 1.3 * UP))
        point = path[-1] + 0.01 * heading
        clear = on_skull(point, 0.022 * min(1, len(path) / 3))
        path.append(max(point, clear, key=lambda spot: float(length(spot - SKULL_CENTRE))))
    return smoothed(drape(np.array(path)))


def _frame(path: Floats) -> tuple[Floats, Floats]:
    """Returns two directions across a tail, of which the first is horizontal."""
    sideways = unit(np.cross(UP, path[-1] - SKULL_CENTRE))
    return sideways, unit(np.cross(sideways, np.gradient(path, axis=0)))


def _bunch(path: Floats, style: Style, size: float, rng: np.random.Generator) -> list[Lock]:
    sideways, depth = _frame(path)
    is_locs = style["braid_type"] == "locs"
    widths = (0.003, 0.018, 0.022, 0.024, 0.026) if is_locs else (0.002, 0.014, 0.016, 0.011, 0.004)
    width = size * np.interp(np.linspace(0, 4, len(path)), range(5), widths)[:, None]
    locks = []
    for angle in np.linspace(0, 2 * math.pi, 8, endpoint=False):
        strand = path + width * (math.cos(angle) * sideways + math.sin(angle) * depth)
        strand = strand[: len(strand) - rng.integers(3)]
        radii = tuple(size * radius for radius in (0.009, 0.012, 0.012, 0.01, 0.005))
        locks.append(
            _rope(strand) if is_locs else lock_along(strand, radii, style["side_curl"], angle / 3)
        )
    return locks


def _plait(path: Floats, radius: float) -> list[Lock]:
    spine = lock_along(path, (radius, radius, 0.9 * radius, 0.55 * radius))
    sideways, depth = _frame(spine.centres)
    travelled = np.linspace(0, length(np.diff(path, axis=0)).sum(), len(spine.radii))
    locks = []
    for strand in range(3):
        angle = 2 * math.pi * (travelled / (6.5 * radius) + strand / 3)[:, None]
        weave = 1.1 * np.sin(angle) * sideways + 0.65 * np.sin(2 * angle) * depth
        locks.append(Lock(spine.centres + spine.radii[:, None] * weave, 0.85 * spine.radii))
    return locks


def _bun(tie: Floats, size: float) -> list[Lock]:
    axis = outwards(tie)
    first = unit(np.cross(axis, FORWARD + 0.3 * UP))
    t = np.linspace(0, 1, 90)[:, None]
    angle = 7 * math.pi * t
    ring = np.cos(angle) * first + np.sin(angle) * np.cross(axis, first)
    coil = tie + size * (axis * (0.004 + 0.044 * t) + 0.026 * np.sin(0.8 + 2.2 * t) * ring)
    core = Lock((tie + size * 0.022 * axis)[None], np.array([size * 0.028]))
    return [core, lock_along(coil, (0.012 * size, 0.012 * size))]


def _rope(path: Floats, radius: float = 0.0068) -> Lock:
    lock = lock_along(path, (radius, radius))
    return Lock(lock.centres, lock.radii * (0.93 + 0.16 * np.sin(1.5 * np.arange(len(lock.radii)))))


def locs(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    locks: list[Lock] = []
    if style["side_length"] not in ("shaved", "short"):
        end = _LOC_ENDS.get(style["side_length"], -0.03)
        locks += map(_rope, hanging_paths(style, end, 23, drape, rng))
    if style["headwear"] != "none":
        return locks
    roots = spread_over_skull(210)
    for root in roots[(grown_zone(style, roots.T) < -0.006) & (roots[:, 1] > 0.055)]:
        away = unit(
            LEFT * math.copysign(0.05, root[0]) * (root[2] > 0) + reject(root, UP) * (1, 0, 0.6)
        )
        t = np.linspace(0, 1, 14)
        path = root + np.outer(t, 0.075 * away) - np.outer(t**2, 0.06 * UP)
        path = on_skull(path, (0.014 + rng.uniform(0, 0.012)) * smoothstep(t, -0.1, 0.35))
        locks.append(_rope(path))
    return locks


def cornrows(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    locks = []
    angles = np.linspace(0.35, 3.7, 70)[:, None]
    for tilt in np.linspace(-1.25, 1.25, 10):
        arch = np.sin(angles) * UP + np.cos(angles) * FORWARD
        out = math.sin(tilt) * (0.62 + 0.38 * np.sin(angles).clip(0)) * LEFT
        row = on_skull(SKULL_CENTRE + 0.09 * (out + math.cos(tilt * 0.93) * arch), 0.005)
        row = row[hair_zone(row.T) < -0.002]
        if style["side_length"] in _LOC_ENDS or style["braid_position"] == "low":
            end = _LOC_ENDS.get(style["side_length"], -0.13) + rng.uniform(-0.01, 0.01)
            fall = row[-1] - np.outer(np.arange(0.01, row[-1, 1] - end, 0.01), UP)
            row = smoothed(np.concatenate([row, drape(fall)]))
        locks.append(_rope(row, 0.0075))
    return locks
