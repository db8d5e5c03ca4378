"""Locs, cornrows and box braids."""

import numpy as np

from avatar_engine.figure.on_head.hanging_hair import hanging_paths
from avatar_engine.figure.on_head.locks import draped, ropes, staggered
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import (
    ENDS,
    PARTINGS,
    crown,
    spread,
    unshaved,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import Surface
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    reject,
    unit,
)
from avatar_engine.geometry.paths import resampled, travel


def locs(making: Making) -> list[Surface]:
    """Returns ropes that hang all round, or that spring from the top if the sides are short."""
    rng, radius = making.rng, (0.006 if making.fine else 0.0076) / making.resolution**0.6
    if making["side_length"] in ("shaved", "short"):
        roots = spread(crown(making.style), 2.5 * radius, rng)
        reach = {"long": 0.075, "medium": 0.05}.get(making["top_length"], 0.028)
        t = np.linspace(0, 1, 8)
        away = unit(reject(roots - (0, 0, -0.02), UP) + rng.normal(0, 0.012, roots.shape))
        paths = roots[:, None] + reach * (t[:, None] * away[:, None] - 0.3 * t[:, None] ** 2 * UP)
        paths[..., 1] = paths[..., 1].clip(0.042)
        lift = making.volume**0.5 * rng.uniform(0.012, 0.03, (len(roots), 1)) * np.sin(1.9 * t)
        return ropes(making, skull().onto(paths, lift), radius, braided=False)
    return _hanging_ropes(making, radius, braided=False)


def cornrows(making: Making) -> list[Surface]:
    """Returns braids that run back along the scalp, or that hang all round if the hair is long."""
    radius = (0.0048 if making.fine else 0.006) / making.resolution**0.5
    if making["side_length"] in ENDS and making["braid_position"] == "high":
        return _hanging_ropes(making, 1.1 * radius, braided=True)
    patch, t = unshaved(making.style), np.linspace(0, 1, 60)
    tilts = np.linspace(-1.2, 1.2, making.count(13, 8))[:, None, None]
    arch = rays(0, 5 + 235 * t)
    out = np.sin(tilts) * (0.5 + 0.5 * np.sin(np.pi * t**0.7))[:, None] * LEFT
    rows = skull().along(out + np.cos(tilts) * arch)
    within = patch.depth(rows) > 0
    first, last = within.argmax(axis=1), len(t) - 1 - within[:, ::-1].argmax(axis=1)
    rows = np.take_along_axis(
        rows, np.arange(len(t)).clip(first[:, None], last[:, None])[..., None], 1
    )
    rows = skull().onto(rows, 0.55 * radius * np.tanh(travel(rows) / 0.006))
    if making["side_length"] in ENDS or making["braid_position"] == "low":
        end = ENDS.get(making["side_length"], -0.13) + making.rng.uniform(-0.01, 0.01, len(rows))
        drops = np.outer(rows[:, -1, 1] - end, np.linspace(0.1, 1, 10))[..., None]
        falls = skull().clear_of(rows[:, -1:] - drops * (UP + 0.1 * FORWARD), radius)
        falls = draped(falls, np.zeros(len(rows)), forwards=False)
        rows = np.concatenate([rows, falls], axis=1)
    finer = making.finer(1.8)
    return ropes(finer, rows[within.any(axis=1)], radius, braided=True)


def _hanging_ropes(making: Making, radius: float, *, braided: bool) -> list[Surface]:
    places = np.linspace(-1, 1, 2 * making.count(26 if making.fine else 22))
    layers = staggered(len(places))
    ends = ENDS.get(making["side_length"], -0.035) + making.rng.uniform(-0.02, 0.02, len(places))
    loose = making.but(
        braid="no", top_length="long", side_length="long", top_curl="straight", side_curl="wavy"
    )
    if making["top_direction"] not in PARTINGS:
        loose = loose.but(top_direction="middle_part")
    paths = hanging_paths(loose, places, 1.5 * layers, ends)
    # The inner ropes start lower down, so that they do not all crowd the parting.
    starts = 0.3 * (0.6 - layers[:, None]).clip(0)
    paths = resampled(paths, starts + (1 - starts) * np.linspace(0, 1, 30))
    return ropes(making, paths, radius, braided=braided)
