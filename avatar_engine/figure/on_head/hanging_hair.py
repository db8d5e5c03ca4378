"""Hair that falls from a parting to the neck or beyond."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.locks import BLUNT, draped, locks, staggered, tufts
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import (
    CURLED,
    ENDS,
    PARTINGS,
    facing,
    hairline,
    thickness,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import Paint, Surface, bezier, sheet
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    Floats,
    smoothstep,
    unit,
)
from avatar_engine.geometry.paths import resampled, travel

_STEPS = 14
_BULKS = {"straight": 1, "wavy": 1.15, "curly": 1.7, "coily": 2.2}


def hangs_from_the_top(making: Making) -> bool:
    is_long = making["top_length"] in ("medium", "long")
    return is_long and making["side_length"] in ENDS and making["braid"] == "no"


def hanging_locks(making: Making) -> list[Surface]:
    """Returns the hair that falls to the neck or beyond, with a dark curtain inside it."""
    if making["side_length"] not in ENDS:
        return []
    end, curl, rng = ENDS[making["side_length"]], making["side_curl"], making.rng
    is_coily = curl == "coily"
    places = np.linspace(0.06, 1, making.count(12, 6))
    inner = np.concatenate([places, -places[::-1]])
    lining = hanging_paths(making, inner, np.full(len(inner), 0.6 * is_coily - 0.25), end + 0.022)
    lining = resampled(lining, 0.2 + 0.8 * making.steps(9, 5)).swapaxes(0, 1)
    tile = tiles.undergrowth(coiled=curl in CURLED, fine=making.fine)
    paint = Paint(tile, "hair", 0.72)
    surfaces = [sheet(lining, paint, repeats=8, normals=facing(lining))]
    count = making.count({"straight": 124, "wavy": 100}.get(curl, 130) if making.fine else 48)
    places = np.linspace(-1, 1, count // 2 * 2)
    layers = staggered(len(places))
    ends = end + rng.uniform(-0.008, 0.012, len(places)) + 0.14 * (-end) * layers**3
    paths = hanging_paths(making, places, layers, ends)
    if is_coily:
        radius = 0.017 / making.resolution**0.8
        rows = round(float(travel(paths)[:, -1].mean()) / radius / (2.4 if making.fine else 3.6))
        along = 0.2 + 0.8 * (np.arange(rows) + rng.uniform(size=(len(paths), 1))) / rows
        centres = resampled(paths, along).reshape(-1, 3)
        # A tuft is wider than a lock, and would reach over the face.
        is_beside_face = (centres[:, 2] > 0) & (np.abs(centres[:, 1] + 0.04) < 0.09)
        least = is_beside_face * (0.056 + radius * (1.6 if making.fine else 1))
        centres[:, 0] = np.sign(centres[:, 0]) * np.maximum(np.abs(centres[:, 0]), least)
        return surfaces + tufts(making, centres, facing(centres), radius, curl)
    width = (0.027 if making.fine else 0.025 if curl == "curly" else 0.038) / making.resolution**0.7
    return surfaces + locks(making, paths, width, layers, curl, outward=_framing, outline=BLUNT)


def hanging_paths(making: Making, places: Floats, layers: Floats, ends: Floats | float) -> Floats:
    """Returns paths that leave the parting, go round the face and the skull, and fall.

    `places` run from 0 beside the face to 1 at the back, and are negative on the right.
    """
    side, s = np.where(places < 0, -1, 1), np.abs(places)
    if making["top_direction"] == "back":
        start, leaving = side * 66 * (1 - s), side * (98 + 82 * s)
        roots = rays(start, hairline(making.style).edges(start)[1])
        bends: Floats = (1 + 1.1 * s[:, None]) * rays(side * 90, 12 + 78 * s)
    else:
        leaving = side * (58 + 122 * s)
        parting = PARTINGS.get(making["top_direction"], 0) / 0.09 * (1 - 0.7 * s**2)
        # A fringe takes the front of the parting for itself.
        front = 58 if making["top_direction"] in ("down", "slant_down") else 31
        roots = rays(0, front + (126 - front) * s) + np.outer(parting - 0.02 * side, LEFT)
        bends = 1.15 * rays(
            side * (front + 11 + (169 - front) * s), 31 + 14 * np.sin(np.pi * s**0.7)
        )
    first = 0 if hangs_from_the_top(making) else 0.68 if making["top_length"] == "bald" else 0.5
    t = np.linspace(first, 1, _STEPS)
    arcs = skull().along(bezier(roots, bends, rays(leaving, -4), t))
    bulk = making.volume * _BULKS[making["side_curl"]]
    lift = (0.004 + 0.006 * layers[:, None]) * (0.5 + 0.5 * bulk) * np.tanh(travel(arcs) / 0.016)
    over_ears = 0.007 * np.exp(-(((np.abs(leaving) - 95) / 32) ** 2))[:, None] * t**3
    mass = np.maximum.accumulate(thickness(making, arcs), axis=1)
    # Beside the face the inner locks lie close, so that the hair has depth from the front.
    looseness = layers.clip(0) + (1 - layers.clip(0)) * smoothstep(s, 0.1, 0.3)
    arcs = skull().onto(
        arcs, 0.001 + mass * (1 - (1 - looseness[:, None]) * t**2) + lift + over_ears
    )
    drops = np.outer(arcs[:, -1, 1] - ends, np.linspace(0, 1, _STEPS + 1)[1:])
    flare = 0.011 * (bulk - 0.7) * smoothstep(drops, -0.02, 0.1) * (2 * looseness[:, None] - 0.7)
    tuck = (0.002 + 0.016 * s[:, None] ** 2) * smoothstep(drops, 0.03, 0.14)
    stray = making.rng.normal(0, 0.02 * making.fine + 0.008, (len(s), 1, 3)) * (1, 0, 1)
    falls = arcs[:, -1:] + drops[..., None] * (stray * (layers > 0)[:, None, None] - UP)
    falls += (flare - tuck)[..., None] * rays(leaving, 0)[:, None]
    return draped(np.concatenate([arcs, falls], axis=1), layers, forwards=np.abs(leaving) < 104)


def _framing(points: Floats) -> Floats:
    """Returns the way that hanging hair faces: forwards beside the face, and outwards elsewhere."""
    beside = smoothstep(points[..., 2], -0.02, 0.04) * smoothstep(points[..., 1], 0.05, 0)
    return unit(facing(points) + 0.9 * beside[..., None] * FORWARD)
