"""Ponytails, plaits, buns, locs and cornrows."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.hanging_hair import hanging_paths
from avatar_engine.figure.on_head.locks import draped, locks, ropes, staggered, tufts
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import (
    CURLED,
    ENDS,
    PARTINGS,
    crown,
    facing,
    is_hairless,
    rim_roots,
    spread,
    thickness,
    unshaved,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import (
    Paint,
    Surface,
    ball,
    circle,
    eased,
    frames,
    spline,
    tube,
)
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
from avatar_engine.geometry.paths import resampled, travel

_TIES = {
    ("one", "high"): [(180, 57)],
    ("one", "low"): [(180, -22)],
    ("two", "high"): [(112, 42), (-112, 42)],
    ("two", "low"): [(128, -26), (-128, -26)],
    ("many", "high"): [(95, 32), (-95, 32), (180, 80), (150, 22), (-150, 22)],
    ("many", "low"): [(125, -22), (-125, -22), (162, -24), (-162, -24)],
}
"""The bearing and elevation of each tie, by `braid_count` and `braid_position`."""
_SIZES = {"one": 1.0, "two": 0.82, "many": 0.6}
_BAND = Paint(tiles.plain(), "#33282c")


def tied_hair(making: Making) -> list[Surface]:
    """Returns hair that is drawn to ties, with a bun, a plait or a bunch at each."""
    if making["braid"] == "no":
        return []
    kind, size = making["braid_type"], _SIZES[making["braid_count"]]
    ties = skull().along(
        rays(*np.transpose(_TIES[making["braid_count"], making["braid_position"]]))
    )
    surfaces = [] if is_hairless(making.style) else _drawn_to(making, ties)
    for tie in ties:
        if kind == "bun":
            surfaces += _bun(making, tie, size * making.volume**0.3)
            continue
        path = _tail(tie, 0.02 if kind == "plait" else 0.05)
        surfaces += (_plait if kind == "plait" else _bunch)(making, path, size)
        band = resampled(path[None], np.array([0.025, 0.035, 0.06, 0.07]))
        radii = 0.0145 * size * np.array([0.7, 1, 1, 0.7])
        surfaces.append(tube(band, radii, np.cross(UP, tie), making.count(8, 5), _BAND))
    return surfaces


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


def _drawn_to(making: Making, ties: Floats) -> list[Surface]:
    """Returns locks that run from the hairline, and from any parting, to the nearest tie."""
    patch, rng = unshaved(making.style), making.rng
    bearings = np.linspace(-180, 180, making.count(110 if making.fine else 52), endpoint=False)
    roots = rim_roots(making, patch, bearings + 1)
    is_parted = making["top_direction"] in ("middle_part", "side_part") or len(ties) == 2
    parting = PARTINGS.get(making["top_direction"], 0) * (len(ties) == 1)
    if is_parted:
        elevations = np.linspace(
            33, 200 if len(ties) == 2 else 95, making.count(14 if making.fine else 9)
        )
        line = skull().along(rays(0, elevations) + parting / 0.09 * LEFT)
        roots = np.concatenate([roots, line + 0.002 * LEFT, line - 0.002 * LEFT])
    goals = ties[length(ties - roots[:, None]).argmin(axis=1)]
    bends = skull().onto((roots + goals) / 2 + 0.02 * UP * (roots[:, 2:] > 0), 0.02)
    if is_parted:
        swept = np.sign(roots[:, :1] - parting) * LEFT - 0.25 * UP
        bends += 0.07 * swept * smoothstep(roots[:, 1:2], 0.02, 0.06)
    t = np.linspace(0, 1, 14)[:, None, None]
    paths = skull().onto(
        ((1 - t) ** 2 * roots + 2 * t * (1 - t) * bends + t**2 * goals).swapaxes(0, 1)
    )
    layers = rng.uniform(size=len(roots))
    lift = (0.002 + 0.003 * making.volume * layers[:, None]) * np.tanh(travel(paths) / 0.012)
    paths = skull().onto(paths, 0.0005 + thickness(making, paths) + lift)
    width = (0.019 if making.fine else 0.024) / making.resolution**0.7
    return locks(making, paths, width, layers, outline=(0.55, 1, 1, 0.9, 0.7, 0.4))


def _tail(tie: Floats, spring: float) -> Floats:
    """Returns a path that goes out from the tie, over, and down, clear of the head and back."""
    heading = skull().outwards(tie)
    level, path = unit(reject(heading, UP)), [tie]
    # A single tail swings to one side, so that it is seen from the front too.
    swing = 0.42 * LEFT * (abs(tie[0]) < 0.01)
    for step in range(28 + 8 * (tie[1] > 0.04)):
        heading = unit(
            heading
            + 0.01 / spring * (0.5 * level * (heading[1] > 0) + swing * (step < 16) - 1.2 * UP)
        )
        path.append(skull().clear_of(path[-1] + 0.01 * heading, min(0.026, 0.009 * (step + 1))))
    forwards = abs(tie[0]) > 0.045 and tie[1] < 0
    return draped(np.array([path]), np.ones(1), forwards=forwards)[0]


def _bunch(making: Making, path: Floats, size: float) -> list[Surface]:
    rng, curl = making.rng, making["side_curl"]
    is_locs = making["braid_type"] == "locs"
    t = np.linspace(0, 1, len(path))
    girths = (0.005, 0.025, 0.029, 0.026, 0.018, 0.005)
    if is_locs or curl in CURLED:
        girths = (0.005, 0.022, 0.029, 0.031, 0.03, 0.022)
    girth = size * making.volume**0.4 * eased(girths, t)[:, None]
    sideways, depth = frames(path, unit(np.cross(UP, path[0] - skull().centre)))
    angles = circle(making.count(size * (26 if making.fine else 13), 5))[:, None, None]
    outward = np.cos(angles) * sideways + np.sin(angles) * depth
    layers = rng.uniform(size=len(angles))
    paths = path + girth * outward * (0.75 + 0.35 * layers[:, None, None])
    paths = resampled(paths, t * rng.uniform(0.82, 1, (len(angles), 1)))
    if is_locs:
        return ropes(making, paths, 0.006, braided=False)
    along = 0.85 * making.steps(9, 5)
    dark = Paint(tiles.undergrowth(coiled=curl in CURLED, fine=making.fine), "hair", 0.8)
    radii = 0.7 * np.interp(along, t, girth[:, 0]) * (along < 0.85)
    core = tube(resampled(path[None], along), radii, sideways[0], making.count(6, 4), dark)
    width = 0.024 * size**0.5 / making.resolution**0.6
    return [
        core,
        *locks(making, paths, width, layers, curl, outward=lambda at: unit(at - at.mean(axis=0))),
    ]


def _plait(making: Making, path: Floats, size: float) -> list[Surface]:
    t = making.steps(38, 20)
    spine = resampled(spline(path[::3], 40)[None], t)[0]
    sideways, depth = frames(spine, unit(np.cross(UP, path[0] - skull().centre)))
    radii = 0.0115 * size * eased((0.8, 1, 1, 0.95, 0.85, 0.7, 0.5), t) * (t < 1)
    angles = 2 * np.pi * (4.5 * t + np.arange(3)[:, None] / 3)[..., None]
    strands = spine + radii[:, None] * (
        np.sin(angles) * sideways + 0.6 * np.sin(2 * angles) * depth
    )
    tile = tiles.undergrowth(coiled=False, fine=True) if making.fine else tiles.sculpted()
    return [
        tube(strands, 0.9 * radii, depth, making.count(5 * size**0.5), Paint(tile, "hair", 1.1))
    ]


def _bun(making: Making, tie: Floats, size: float) -> list[Surface]:
    axis, radius, curl = facing(tie), 0.038 * size, making["side_curl"]
    centre = tie + 0.7 * radius * axis
    dark = Paint(tiles.undergrowth(coiled=curl in CURLED, fine=False), "hair", 0.85)
    core = ball(centre, 0.95 * radius, making.count(10, 6), dark)
    if curl in CURLED:
        count = making.count(70 * size**2, 14)
        outward = rays(137.5 * np.arange(count), np.degrees(np.arcsin(np.linspace(-1, 1, count))))
        puffs = tufts(
            making, centre + radius * outward, outward, 0.012 / making.resolution**0.5, curl
        )
        return [core, *puffs]
    first = unit(np.cross(axis, FORWARD + 0.3 * UP))
    down = np.linspace(2.5, 0.15, 12)[:, None]
    around = circle(making.count(size * (22 if making.fine else 11), 6))[:, None, None] + 1.3 * down
    ring = np.cos(around) * first + np.sin(around) * np.cross(axis, first)
    layers = making.rng.uniform(size=len(around))
    paths = centre + radius * (1 + 0.1 * layers[:, None, None]) * (
        0.9 * np.cos(down) * axis + np.sin(down) * ring
    )
    finer = making.finer(1.6)
    return [core, *locks(finer, paths, 0.022 * size, layers, outward=lambda at: unit(at - centre))]
