"""Locks on top of the head, and those that hang at its sides."""

import math

import numpy as np
from scipy import ndimage

from avatar_engine.figure.head import SKULL_CENTRE, skull
from avatar_engine.figure.locks import (
    Drape,
    Lock,
    lock_along,
    on_skull,
    outwards,
    spread_over_skull,
)
from avatar_engine.figure.scalp import bearing, crown_zone, grown_zone, hair_zone
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, mix, reject, smoothstep, unit
from avatar_engine.geometry.shapes import XYZ

_WHORL = np.array([0, 0.1, -0.045])
_STEP = 0.005
_TOPS = {
    "short": (0.04, 0.006, 0.056),
    "medium": (0.075, 0.011, 0.042),
    "long": (0.125, 0.012, 0.028),
}
"""By `top_length`: a lock's length, how high it stands, and how far down a fringe comes."""
_PARTINGS = {"middle_part": 0.0, "side_part": -0.032, "sideways": -0.046, "slant_down": -0.046}
_ENDS = {"neck": -0.095, "long": -0.25}
_AFROS = {"short": 0.008, "medium": 0.028, "long": 0.05}


def top_locks(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    direction, curl = style["top_direction"], style["top_curl"]
    if style["top_length"] not in _TOPS or style["headwear"] != "none":
        return []
    reach, height, fringe = _TOPS[style["top_length"]]
    roots = spread_over_skull(240)
    roots = roots[np.maximum(grown_zone(style, roots.T), crown_zone(roots.T)) < -0.002]
    if direction == "up":
        tips = roots + unit(outwards(roots) + 1.2 * UP + rng.normal(0, 0.18, roots.shape)) * (
            0.014 + 0.38 * reach
        )
        return [
            lock_along(np.stack(ends), (0.014, 0.003), curl)
            for ends in zip(roots, tips, strict=True)
        ]
    if direction in _PARTINGS:
        roots = _with_parting(style, roots, _PARTINGS[direction])
    if style["braid"] == "yes" or style["side_length"] in _ENDS:
        height = 0.006
    lowest_side = 0.05 if style["side_length"] in ("shaved", "short") else 0.02
    locks = []
    for root in roots:
        path = _combed(root, direction, reach * rng.uniform(0.85, 1.1), fringe, lowest_side)
        t = np.linspace(0, 1, len(path))
        lift = height * rng.uniform(0.8, 1.2) * (0.3 + np.sin(2.6 * t))
        path = on_skull(path, lift)
        if direction == "slant_up":
            quiff = (0.012 + 0.24 * reach) * smoothstep(root[2], -0.04, 0.05)
            path += np.outer(t**1.3, UP + 0.1 * FORWARD) * quiff
        radii = (0.008, 0.0125, 0.011, 0.0035)
        locks.append(lock_along(path, radii, curl, rng.uniform(0, 2 if curl == "wavy" else 6)))
    return locks


def hanging_locks(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    """Returns the locks that fall to the neck or beyond."""
    if style["side_length"] not in _ENDS:
        return []
    curl, radii = style["side_curl"], (0.011, 0.0145, 0.0145, 0.0135, 0.006)
    return [
        lock_along(path, radii, curl, rng.uniform(0, 1 if curl == "wavy" else 6))
        for path in hanging_paths(style, _ENDS[style["side_length"]], 25, drape, rng)
    ]


def ear_locks(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    """Returns the short locks at the sides and the back, for loose hair that reaches the ears."""
    if style["side_length"] != "ear" or style["braid"] == "yes":
        return []
    curl = style["side_curl"]
    roots = spread_over_skull(260)
    roots = roots[(grown_zone(style, roots.T) < -0.012) & (crown_zone(roots.T) > -0.008)]
    height = 0.009 if curl in ("straight", "wavy") else 0.002
    locks = []
    for root in roots:
        path = on_skull(root - np.outer(np.linspace(0, 0.045, 10), UP + 0.3 * FORWARD), height)
        path = path[: max(2, int((hair_zone(path.T) < height / 2).cumprod().sum()))]
        locks.append(lock_along(path, (0.008, 0.01, 0.004), curl, rng.uniform(0, 6)))
    return locks


def afro(style: Style, drape: Drape, rng: np.random.Generator) -> list[Lock]:
    count, size = (800, 0.011) if style["top_curl"] == "coily" else (260, 0.017)
    roots = spread_over_skull(count)
    zone, crown = grown_zone(style, roots.T), crown_zone(roots.T)
    is_round = style["side_length"] not in ("shaved", "short")
    kept = (zone if is_round else np.maximum(zone, crown)) < -0.004
    heights = _AFROS[style["top_length"]] * (0.45 + 0.55 * smoothstep(zone, 0, -0.04))
    tips = on_skull(roots, heights + rng.uniform(0, 0.004, len(roots)))
    if not is_round:
        tips[:, [0, 2]] = (tips + roots)[:, [0, 2]] / 2
    t = np.linspace(0, 1, 5)[:, None]
    return [
        Lock(root + t * (tip - root), np.full(5, size * rng.uniform(0.88, 1.1)))
        for root, tip in zip(roots[kept], tips[kept], strict=True)
    ]


def hanging_paths(
    style: Style, end: float, count: int, drape: Drape, rng: np.random.Generator
) -> list[Floats]:
    """Returns paths that run from high on the skull, round it and down, on all sides but the
    face's.
    """
    covered = style["headwear"] != "none" or style["top_length"] in ("bald", "receding")
    highest = 0.3 if covered else 0.7 if style["top_length"] in ("crew", "short") else 1.05
    paths = []
    for angle in np.radians(np.linspace(66, 294, count)):
        level = np.array([math.sin(angle), 0, math.cos(angle)])
        rises = np.linspace(highest, 0, 14)[:, None]
        path = SKULL_CENTRE + 0.09 * (np.cos(rises) * level + np.sin(rises) * UP)
        path = on_skull(path, np.linspace(0.001, 0.008 + rng.uniform(0, 0.003), len(path)))
        drops = np.arange(0.01, path[-1, 1] - end + rng.uniform(-0.008, 0.012), 0.01)
        tucked = 0.012 * smoothstep(drops, 0.04, 0.13)
        fall = path[-1] - np.outer(drops, UP) - np.outer(tucked, level)
        paths.append(smoothed(np.concatenate([path, drape(fall)])))
    return paths


def parting_groove(style: Style, xyz: XYZ) -> Floats | None:
    """Returns the signed distance to a notch along the parting, or None if there is no parting."""
    parted = style["top_direction"] in ("middle_part", "side_part") and style["top_length"] in _TOPS
    if not parted or style["headwear"] != "none":
        return None
    height = skull(xyz) - 0.002
    notch = np.abs(xyz[0] - _PARTINGS[style["top_direction"]]) - 0.0015 - 0.45 * height.clip(0)
    return np.maximum(np.maximum(notch, -height), np.maximum(-0.035 - xyz[2], 0.03 - xyz[1]))


def smoothed(path: Floats) -> Floats:
    return ndimage.gaussian_filter1d(path, 1.2, axis=0, mode="nearest")


def _with_parting(style: Style, roots: Floats, parting: float) -> Floats:
    """Moves the roots near a parting onto both sides of it, so that their locks draw its line."""
    rises = np.linspace(0.6, 2.2, 11)
    line = np.stack([np.full(11, parting), 0.018 + 0.088 * np.sin(rises), 0.088 * np.cos(rises)], 1)
    beside = on_skull(np.concatenate([line + 0.009 * LEFT, line - 0.009 * LEFT]))
    beside = beside[grown_zone(style, beside.T) < 0.002]
    return np.concatenate([beside, roots[np.abs(roots[:, 0] - parting) > 0.018]])


def _heading(point: Floats, direction: str) -> Floats:
    from_whorl = unit(point - _WHORL)
    if direction == "down":
        return from_whorl - 0.3 * UP
    if direction == "back":
        return -FORWARD + UP * (point[2] * 9)
    if direction == "slant_up":
        return mix(from_whorl, LEFT + 0.25 * FORWARD + 0.3 * UP, smoothstep(point[2], -0.06, -0.01))
    away = LEFT * np.sign(point[0] - _PARTINGS[direction])
    lean = {"slant_down": 0.55 * FORWARD - 0.65 * UP, "sideways": -0.15 * FORWARD}
    front = away + lean.get(direction, 0.1 * FORWARD - 0.55 * UP)
    return mix(from_whorl - 0.4 * UP, front, smoothstep(point[2], -0.075, -0.02))


def _combed(
    root: Floats, direction: str, reach: float, fringe: float, lowest_side: float
) -> Floats:
    path = [root]
    for _ in range(math.ceil(reach / _STEP)):
        point = path[-1]
        heading = unit(reject(_heading(point, direction), outwards(point)))
        path.append(on_skull(point + _STEP * heading))
        if path[-1][1] < np.interp(bearing(path[-1]), (40, 65), (fringe, lowest_side)):
            break
    return np.array(path)
