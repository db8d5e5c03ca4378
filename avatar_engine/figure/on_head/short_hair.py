"""Hair that is combed over the head, or that stands out from it in curls."""

import numpy as np

from avatar_engine.figure.on_head.hanging_hair import hangs_from_the_top
from avatar_engine.figure.on_head.locks import BLUNT, POINTED, locks, tufts
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import (
    CURLED,
    PARTINGS,
    crown,
    facing,
    hairline,
    is_buzzed,
    is_hairless,
    on_top,
    rim_roots,
    spread,
    thickness,
    unshaved,
)
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import Surface, eased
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
from avatar_engine.geometry.paths import resampled, travel

_WHORL = np.array([0, 0.095, -0.065])
_TOPS = {
    "receding": (0.045, 0.001, 0.06),
    "crew": (0.018, 0.001, 0.06),
    "short": (0.042, 0.005, 0.052),
    "medium": (0.075, 0.008, 0.038),
    "long": (0.115, 0.008, 0.025),
}
"""By `top_length`: a lock's length, how high it stands, and how far down a fringe comes."""
_SIDES = {"short": (0.028, 0.0015, -0.009), "ear": (0.055, 0.006, 0.007)}
"""By `side_length`: a lock's length, how high it stands, and how far it passes the hairline."""
_STEPS = 14


def top_locks(making: Making) -> list[Surface]:
    """Returns the hair on top of the head or, if the rest is tied or hangs, only a fringe."""
    top, direction, curl = (making[f"top_{name}"] for name in ("length", "direction", "curl"))
    is_short = top in ("receding", "crew", "short")
    if top == "bald" or curl == "coily" or (curl == "curly" and (is_short or direction == "up")):
        return []
    if is_buzzed(making.style):
        return []
    reach, height, _ = _TOPS[top]
    reach *= 1.2 if making.fine and direction in ("down", "slant_down") else 1
    width = (0.017 if making.fine else 0.031) * (0.7 if is_short else 1) / making.resolution**0.5
    cover = (5.5 if making.fine else 3.8) * making.resolution**0.5
    roots = _top_roots(making, np.sqrt(width * max(reach, 0.035) / cover).clip(None, 0.9 * width))
    if making["braid"] == "yes" or hangs_from_the_top(making):
        if direction not in ("down", "slant_down", "slant_up", "up"):
            return []
        roots = roots[(roots[:, 2] > 0.015) & (roots[:, 1] > 0.062)]
    layers = making.rng.uniform(size=len(roots))
    paths = _combed(making, roots, reach * (0.62 if direction == "up" else 1))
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
    rise = (0.3 if top == "receding" else making.volume**0.5) * (0.85 + 0.25 * layers[:, None])
    if direction == "up":
        away = unit(facing(roots) + UP + making.rng.normal(0, 0.14, roots.shape))
        paths += (min(0.3 * reach, 0.008 + 0.16 * reach) * rise * on_top(roots)[:, None] * t**1.4)[
            ..., None
        ] * away[:, None]
    elif direction in ("slant_up", "back") and top != "receding":
        quiff = (0.003 + 0.15 * reach if direction == "slant_up" else 0.08 * reach) * front * rise
        paths += (quiff * eased((0, 0.8, 1, 0.9, 0.55), t))[..., None] * (UP + 0.45 * FORWARD)
    kept = travel(paths)[:, -1] > 0.008
    outline = BLUNT if direction == "down" or top == "receding" else POINTED
    return locks(making, paths[kept], width, layers[kept], curl, outline=outline)


def side_locks(making: Making) -> list[Surface]:
    """Returns the short hair at the sides and the back."""
    sides, curl = making["side_length"], making["side_curl"]
    if sides not in _SIDES or making["braid"] == "yes" or curl in CURLED:
        return []
    if sides == "short" and making["top_length"] == "crew":
        return []
    reach, height, overhang = _SIDES[sides]
    # Solid locks that are short look like scales.
    reach = reach if making.fine else 0.07
    width, patch = (0.016 if making.fine else 0.03) / making.resolution**0.5, hairline(making.style)
    spacing = (0.0095 if making.fine else 0.021) / making.resolution**0.8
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
    if is_hairless(making.style) or is_buzzed(making.style) or making["braid"] == "yes":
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
        if curl == "curly" and hangs_from_the_top(making):
            kept &= making["top_direction"] == "up"
        centres = skull().onto(roots, heights + making.rng.uniform(0, 0.3 * radius, len(roots)))
        surfaces += tufts(making, centres[kept], facing(roots[kept]), radius, curl)
    return surfaces


def _top_roots(making: Making, spacing: float) -> Floats:
    """Returns roots all over the crown, with rows along the forehead and beside a parting."""
    patch, direction = crown(making.style), making["top_direction"]
    roots = spread(patch, spacing, making.rng)
    if direction != "down":
        brow = rim_roots(making, patch, np.arange(-48, 49, 420 * spacing))
        roots = np.concatenate([roots, brow])
    if direction in PARTINGS:
        parting = PARTINGS[direction]
        line = skull().along(rays(0, np.arange(30, 120, 400 * spacing)) + parting / 0.085 * LEFT)
        line = line[patch.depth(line) > 0]
        line[:, 0] = parting
        roots = roots[np.abs(roots[:, 0] - parting) > 0.6 * spacing]
        roots = skull().onto(np.concatenate([roots, line + 0.002 * LEFT, line - 0.002 * LEFT]))
    return roots


def _combed(making: Making, roots: Floats, reach: float) -> Floats:
    """Returns paths on the skull that follow the top's direction, and stop short of the eyes."""
    # Drawn strands thin out before the end of their card, so a card goes further.
    fringe = _TOPS[making["top_length"]][2] * (0.62 if making.fine else 1)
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
