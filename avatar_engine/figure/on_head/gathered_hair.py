"""Ponytails, plaits and buns."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.locks import draped, locks, ropes, tufts
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import (
    CURLED,
    PARTINGS,
    facing,
    is_hairless,
    rim_roots,
    thickness,
    unshaved,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import (
    Paint,
    Surface,
    ball,
    bezier,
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
    paths = skull().onto(bezier(roots, bends, goals, np.linspace(0, 1, 14)))
    layers = rng.uniform(size=len(roots))
    lift = (0.002 + 0.003 * making.volume * layers[:, None]) * np.tanh(travel(paths) / 0.012)
    paths = skull().onto(paths, 0.0005 + thickness(making, paths) + lift)
    width = (0.019 if making.fine else 0.024) / making.resolution**0.7
    return locks(making, paths, width, layers, outline=(0.55, 1, 1, 0.9, 0.7, 0.4))


def _tail(tie: Floats, spring: float) -> Floats:
    """Returns a path that goes out from the tie for about `spring`, over, and down the back."""
    heading = skull().outwards(tie)
    level, path = unit(reject(heading, UP)), [tie]
    # A single tail swings to one side, so that it is seen from the front too.
    swing = 0.42 * LEFT * (abs(tie[0]) < 0.01)
    for step in range(28 + 8 * (tie[1] > 0.04)):
        pull = 0.5 * level * (heading[1] > 0) + swing * (step < 16) - 1.2 * UP
        heading = unit(heading + 0.01 / spring * pull)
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
