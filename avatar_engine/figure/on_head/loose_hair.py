"""Hair that is not tied: combed over the head, hanging from it, or standing out in curls."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.locks import POINTED, draped, locks, tufts
from avatar_engine.figure.on_head.scalp import (
    CURLED,
    ENDS,
    PARTINGS,
    Making,
    crown,
    facing,
    hairline,
    is_hairless,
    on_top,
    spread,
    thickness,
    unshaved,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import Paint, Surface, eased, resampled, sheet, travel
from avatar_engine.geometry.arrays import (
    FORWARD,
    LEFT,
    UP,
    Floats,
    length,
    mix,
    reject,
    smoothstep,
    unit,
)

_WHORL = np.array([0, 0.095, -0.065])
_TOPS = {
    "receding": (0.045, 0.001, 0.06),
    "crew": (0.016, 0.002, 0.06),
    "short": (0.042, 0.005, 0.052),
    "medium": (0.075, 0.008, 0.038),
    "long": (0.115, 0.008, 0.025),
}
"""By `top_length`: a lock's length, how high it stands, and how far down a fringe comes."""
_SIDES = {"short": (0.028, 0.0015, -0.009), "ear": (0.055, 0.006, 0.007)}
"""By `side_length`: a lock's length, how high it stands, and how far it passes the hairline."""
_BLUNT = (0.45, 0.9, 1, 1, 1, 1, 0.9, 0.72, 0.12)
_STEPS = 14


def top_locks(making: Making) -> list[Surface]:
    """Returns the hair on top of the head or, if the rest is tied or hangs, only a fringe."""
    top, direction, curl = (making[f"top_{name}"] for name in ("length", "direction", "curl"))
    is_short = top in ("receding", "crew", "short")
    if top == "bald" or curl == "coily" or (curl == "curly" and (is_short or direction == "up")):
        return []
    if top == "crew" and not making.fine:
        return []
    reach, height, _ = _TOPS[top]
    width = (0.017 if making.fine else 0.031) * (0.7 if is_short else 1) / making.resolution**0.5
    cover = (5.5 if making.fine else 3.8) * making.resolution**0.5
    roots = top_roots(making, np.sqrt(width * max(reach, 0.035) / cover).clip(None, 0.9 * width))
    if making["braid"] == "yes" or _hangs_from_the_top(making):
        if direction not in ("down", "slant_down", "slant_up", "up"):
            return []
        roots = roots[(roots[:, 2] > 0.015) & (roots[:, 1] > 0.072)]
    layers = making.rng.uniform(size=len(roots))
    paths = combed(making, roots, reach * (0.55 if direction == "up" else 1))
    t = np.linspace(0, 1, _STEPS)
    # Hair stands highest at the front, and a lock that was cut short has less room to rise.
    room = (travel(paths)[:, -1] / reach) * (0.5 + 0.6 * smoothstep(roots[:, 2], -0.09, 0.02))
    lift = (
        making.volume
        * height
        * np.outer(room * (0.6 + 0.6 * layers), eased((0, 0.7, 1, 0.85, 0.3), t))
    )
    paths = skull().onto(paths, thickness(making, paths) + lift + 0.003 * t**0.5)
    front = smoothstep(roots[:, 2], -0.05, 0.06)[:, None]
    rise = making.volume**0.5 * (0.85 + 0.25 * layers[:, None])
    if direction == "up":
        away = unit(facing(roots) + UP + making.rng.normal(0, 0.2, roots.shape))
        paths += (0.36 * reach * rise * on_top(roots)[:, None] * t**1.4)[..., None] * away[:, None]
    elif direction in ("slant_up", "back") and top != "receding":
        quiff = (0.003 + 0.15 * reach if direction == "slant_up" else 0.08 * reach) * front * rise
        paths += (quiff * eased((0, 0.8, 1, 0.9, 0.55), t))[..., None] * (UP + 0.45 * FORWARD)
    kept = travel(paths)[:, -1] > 0.008
    outline = _BLUNT if direction == "down" or top == "receding" else POINTED
    return locks(making, paths[kept], width, layers[kept], curl, outline=outline)


def side_locks(making: Making) -> list[Surface]:
    """Returns the short hair at the sides and the back."""
    sides, curl = making["side_length"], making["side_curl"]
    if sides not in _SIDES or making["braid"] == "yes" or curl in CURLED:
        return []
    if sides == "short" and not making.fine:
        return []
    reach, height, overhang = _SIDES[sides]
    width, patch = (0.016 if making.fine else 0.03) / making.resolution**0.5, hairline(making.style)
    spacing = (0.0095 if making.fine else 0.019) / making.resolution**0.8
    roots = spread(patch, spacing, making.rng)
    roots = roots[(crown(making.style).depth(roots) < 0.008) & (patch.depth(roots) > 0.005)]
    back = 1.6 if making["top_direction"] in ("back", "slant_up") else 0.55
    steps = [roots]
    for _ in range(_STEPS - 1):
        at = steps[-1]
        heading = -UP - back * FORWARD * smoothstep(at[:, 2:], -0.09, 0)
        ahead = skull().onto(at + reach / _STEPS * unit(reject(heading, skull().outwards(at))))
        steps.append(np.where(patch.depth(ahead)[:, None] > -overhang, ahead, at))
    paths = resampled(np.stack(steps, axis=1), t := np.linspace(0, 1, _STEPS))
    layers = making.rng.uniform(size=len(roots))
    lift = making.volume * height * np.outer(0.5 + 0.7 * layers, eased((0, 0.8, 1, 0.8), t))
    paths = skull().onto(paths, thickness(making, paths) + lift + 0.0025 * t**0.5)
    kept = travel(paths)[:, -1] > 0.008
    return locks(making, paths[kept], width, 0.85 * layers[kept], curl)


def curls(making: Making) -> list[Surface]:
    """Returns tufts all over the mass of hair, wherever it is curly or coily."""
    if is_hairless(making.style) or making["braid"] == "yes":
        return []
    patch, surfaces = unshaved(making.style), []
    for part in ("top", "side"):
        if (curl := making[f"{part}_curl"]) not in CURLED:
            continue
        deepest = float(thickness(making, skull().along(UP[None]))[0])
        radius = (
            (0.007 + 0.11 * deepest)
            * (1.3 if curl == "curly" else 1)
            * (1 if making.fine else 1.15)
            / making.resolution**0.8
        )
        swell = 1 + deepest / 0.11
        roots = spread(patch, radius * (1.0 if making.fine else 1.4) / swell, making.rng)
        roots = roots[(on_top(roots) > 0.5) == (part == "top")]
        heights = thickness(making, roots)
        # Clipped hair has no tufts, and none overhangs the hairline by much.
        kept = (heights > 0.0045) & (patch.depth(roots) > 0.5 * radius / swell)
        if curl == "curly" and _hangs_from_the_top(making):
            kept &= making["top_direction"] == "up"
        centres = skull().onto(roots, heights + making.rng.uniform(0, 0.3 * radius, len(roots)))
        surfaces += tufts(making, centres[kept], facing(roots[kept]), radius, curl)
    return surfaces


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
    layers = (0.618 * np.arange(len(places))) % 1
    ends = end + rng.uniform(-0.008, 0.012, len(places)) + 0.14 * (-end) * layers**3
    paths = hanging_paths(making, places, layers, ends)
    if is_coily:
        radius = 0.017 / making.resolution**0.8
        rows = round(float(travel(paths)[:, -1].mean()) / radius / (2.4 if making.fine else 3.6))
        along = 0.2 + 0.8 * (np.arange(rows) + rng.uniform(size=(len(paths), 1))) / rows
        centres = resampled(paths, along).reshape(-1, 3)
        return surfaces + tufts(making, centres, facing(centres), radius, curl)
    width = (0.027 if making.fine else 0.025 if curl == "curly" else 0.038) / making.resolution**0.7
    return surfaces + locks(making, paths, width, layers, curl, outward=_framing, outline=_BLUNT)


def hanging_paths(making: Making, places: Floats, layers: Floats, ends: Floats | float) -> Floats:
    """Returns paths that leave the parting, go round the face and the skull, and fall.

    `places` run from 0 beside the face to 1 at the back, and are negative on the right.
    """
    side, s = np.where(places < 0, -1, 1), np.abs(places)
    if making["top_direction"] == "back":
        start, leaving = side * 66 * (1 - s), side * (98 + 82 * s)
        roots = rays(start, hairline(making.style).edges(start)[1])
        bends = (1 + 1.1 * s[:, None]) * rays(side * 90, 12 + 78 * s)
    else:
        leaving = side * (58 + 122 * s)
        parting = PARTINGS.get(making["top_direction"], 0) / 0.09 * (1 - 0.7 * s**2)
        roots = rays(0, 31 + 95 * s) + np.outer(parting - 0.02 * side, LEFT)
        bends = 1.15 * rays(side * (42 + 138 * s), 31 + 14 * np.sin(np.pi * s**0.7))
    first = 0 if _hangs_from_the_top(making) else 0.68 if making["top_length"] == "bald" else 0.5
    t = np.linspace(first, 1, _STEPS)[:, None, None]
    arcs = ((1 - t) ** 2 * roots + 2 * t * (1 - t) * bends + t**2 * rays(leaving, -4)).swapaxes(
        0, 1
    )
    arcs = skull().along(arcs)
    bulk = (
        making.volume
        * {"straight": 1, "wavy": 1.15, "curly": 1.7, "coily": 2.2}[making["side_curl"]]
    )
    lift = (0.004 + 0.006 * layers[:, None]) * (0.5 + 0.5 * bulk) * np.tanh(travel(arcs) / 0.016)
    over_ears = 0.007 * np.exp(-(((np.abs(leaving) - 95) / 32) ** 2))[:, None] * t[:, 0].T ** 3
    mass = np.maximum.accumulate(thickness(making, arcs), axis=1)
    # Beside the face the inner locks lie close, so that the hair has depth from the front.
    spread_out = layers.clip(0) + (1 - layers.clip(0)) * smoothstep(s, 0.1, 0.3)
    arcs = skull().onto(
        arcs, 0.001 + mass * (1 - (1 - spread_out[:, None]) * t[:, 0].T ** 2) + lift + over_ears
    )
    drops = np.outer(arcs[:, -1, 1] - ends, np.linspace(0, 1, _STEPS + 1)[1:])
    flare = 0.011 * (bulk - 0.7) * smoothstep(drops, -0.02, 0.1) * (2 * spread_out[:, None] - 0.7)
    tuck = (0.002 + 0.016 * s[:, None] ** 2) * smoothstep(drops, 0.03, 0.14)
    stray = making.rng.normal(0, 0.02 * making.fine + 0.008, (len(s), 1, 3)) * (1, 0, 1)
    falls = arcs[:, -1:] + drops[..., None] * (stray * (layers > 0)[:, None, None] - UP)
    falls += (flare - tuck)[..., None] * rays(leaving, 0)[:, None]
    return draped(np.concatenate([arcs, falls], axis=1), layers, forwards=np.abs(leaving) < 104)


def top_roots(making: Making, spacing: float) -> Floats:
    """Returns roots all over the crown, with a row along the forehead and each side of a parting."""
    patch, direction = crown(making.style), making["top_direction"]
    roots = spread(patch, spacing, making.rng)
    if direction != "down":
        brow = patch.grid(np.arange(-48, 49, 420 * spacing), np.array([0.985]))[0]
        roots = np.concatenate([roots, brow])
    if direction in PARTINGS:
        parting = PARTINGS[direction]
        line = skull().along(rays(0, np.arange(30, 120, 400 * spacing)) + parting / 0.085 * LEFT)
        line = line[patch.depth(line) > 0]
        line[:, 0] = parting
        roots = roots[np.abs(roots[:, 0] - parting) > 0.6 * spacing]
        roots = skull().onto(np.concatenate([roots, line + 0.002 * LEFT, line - 0.002 * LEFT]))
    return roots


def combed(making: Making, roots: Floats, reach: float) -> Floats:
    """Returns paths on the skull that follow the top's direction, and stop short of the eyes."""
    fringe = _TOPS[making["top_length"]][2]
    lowest = {"shaved": 0.044, "short": 0.036}.get(making["side_length"], 0.008)
    uneven = making.rng.uniform(0, 0.007, len(roots))
    strides = reach / _STEPS * making.rng.uniform(0.8, 1.15, (len(roots), 1))
    tousle = making.rng.normal(0, 0.06 if making["top_curl"] == "straight" else 0.14, roots.shape)
    steps = [roots]
    for _ in range(_STEPS - 1):
        at = steps[-1]
        heading = unit(_heading(at, roots, making["top_direction"])) + tousle
        ahead = skull().onto(at + strides * unit(reject(heading, skull().outwards(at))))
        floor = np.interp(skull().angles(ahead)[0], (42, 62, 180), (fringe, lowest, lowest - 0.014))
        steps.append(np.where((ahead[:, 1] > floor + uneven)[:, None], ahead, at))
    return resampled(np.stack(steps, axis=1), np.linspace(0, 1, _STEPS))


def _framing(points: Floats) -> Floats:
    """Returns the way that hanging hair faces: forwards beside the face, and outwards elsewhere."""
    beside = smoothstep(points[..., 2], -0.02, 0.04) * smoothstep(points[..., 1], 0.05, 0)
    return unit(facing(points) + 0.9 * beside[..., None] * FORWARD)


def _hangs_from_the_top(making: Making) -> bool:
    is_long = making["top_length"] in ("medium", "long")
    return is_long and making["side_length"] in ENDS and making["braid"] == "no"


def _heading(points: Floats, roots: Floats, direction: str) -> Floats:
    from_whorl = (points - _WHORL) / np.maximum(length(points - _WHORL), 1e-6)[:, None]
    if direction in ("down", "up"):
        return from_whorl - 0.3 * UP
    if direction == "back":
        return np.asarray(-FORWARD + UP * (points[:, 2:] * 9))
    if direction == "slant_up":
        front = 0.8 * LEFT - 0.7 * FORWARD + 0.3 * UP
    else:
        lean = {"slant_down": 0.75 * FORWARD - 0.6 * UP, "sideways": -0.15 * FORWARD}
        away = LEFT * np.sign(roots[:, :1] - PARTINGS[direction])
        front = away + lean.get(direction, 0.1 * FORWARD - 0.4 * UP)
    return mix(from_whorl - 0.4 * UP, front, smoothstep(points[:, 2], -0.085, -0.03))
