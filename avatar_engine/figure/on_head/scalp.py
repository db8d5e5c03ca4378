"""Where hair grows, and the layer of it that lies on the scalp, under any locks."""

from functools import cache

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import Patch, rays, skull
from avatar_engine.figure.on_head.surfaces import Paint, Surface, sheet
from avatar_engine.figure.style import Look, Style
from avatar_engine.geometry.arrays import Floats, smoothstep, unit
from avatar_engine.geometry.paths import travel

_FOREHEADS = {
    "square": ((0, 70, 77), (25, 71, 72), (46, 69, 54), (59, 53, 47)),
    "round": ((0, 71, 76), (22, 69, 74), (42, 61, 64), (56, 46, 55)),
    "receded": ((0, 97, 46), (15, 103, 30), (30, 103, 20), (56, 70, 40)),
}
_TRUE_FOREHEADS = {
    "square": ((0, 68, 78), (23, 68, 74), (42, 65, 60), (56, 49, 53)),
    "round": ((0, 68, 78), (18, 65, 77), (37, 55, 70), (52, 39, 61)),
}
"""The lifelike look's are lower and narrower, as hairlines are in photos."""
_TEMPLES = {
    "square": ((66, 30, 40), (70, 10, 25), (71, -17, 17), (71, -18, 8)),
    "round": ((65, 28, 40), (70, 11, 25), (72, -2, 14), (72, -7, 8)),
}
_OVER_EAR = ((73, 2, 3), (74, 10, -14), (73, 2, -33))
_NAPE = (*_OVER_EAR, (66, -25, -42), (56, -52, -46), (42, -66, -60), (0, -69, -74))
_CROWN = ((66, 53, 30), (70, 52, -20), (52, 46, -80), (0, 40, -108))
_PATE = ((0, -100, 80), (64, 20, 40), (70, 50, 15), *_CROWN[1:])
_TOP_DEPTHS = {"receding": 0.002, "crew": 0.006, "short": 0.006, "medium": 0.008, "long": 0.008}
_SIDE_DEPTHS = {"shaved": 0.002, "short": 0.004, "ear": 0.007, "neck": 0.006, "long": 0.006}
_AFROS = {"short": 0.01, "medium": 0.024, "long": 0.046}
ENDS = {"neck": -0.112, "long": -0.28}
"""The height at which hanging hair ends, by `side_length`."""
CURLED = ("curly", "coily")
PARTINGS = {"middle_part": 0.0, "side_part": -0.028, "sideways": -0.042, "slant_down": -0.04}
"""How far to the left of the middle the hair is parted, by `top_direction`."""


@cache
def _patch(top_length: str, styling: str, look: Look, *, with_sides: bool) -> Patch:
    shape = "square" if styling == "masculine" else "round"
    foreheads = _TRUE_FOREHEADS if look == "lifelike" else _FOREHEADS
    front = _FOREHEADS["receded"] if top_length == "receding" else foreheads[shape]
    upper = _PATE if top_length == "bald" and with_sides else None
    return Patch(skull(), front + (_TEMPLES[shape] + _NAPE if with_sides else _CROWN), upper)


def hairline(style: Style) -> Patch:
    """Returns the scalp on which hair grows, shaved or not."""
    return _patch(style["top_length"], style["styling"], style.look, with_sides=True)


def crown(style: Style) -> Patch:
    """Returns the top of the head, as against its sides and back."""
    return _patch(style["top_length"], style["styling"], style.look, with_sides=False)


def unshaved(style: Style) -> Patch:
    return crown(style) if style["side_length"] == "shaved" else hairline(style)


def is_hairless(style: Style) -> bool:
    return style["top_length"] == "bald" and style["side_length"] == "shaved"


def is_buzzed(style: Style) -> bool:
    """Returns whether all of the hair is so short that it is only painted."""
    is_close = style["side_length"] in ("shaved", "short") and style["braid"] == "no"
    return is_close and style["top_length"] == "crew" and style["hair_volume"] == "flat"


def on_top(points: Floats) -> Floats:
    """Returns 1 on the top of the head, falling to 0 on its sides and back."""
    return smoothstep(points[..., 1] - 0.12 * points[..., 2].clip(None, 0), 0.025, 0.075)


def thickness(making: Making, points: Floats) -> Floats:
    """Returns how far the mass of hair stands off the skull, at points on it."""
    top, sides = _TOP_DEPTHS.get(making["top_length"], 0.002), _SIDE_DEPTHS[making["side_length"]]
    if making["braid"] == "yes":
        top = 0.0085 * (1 if making["top_curl"] == "straight" else 1.4)
        sides = 0.65 * top
    elif making["top_curl"] in CURLED and making["top_length"] in _AFROS:
        stands = making["top_direction"] == "up" or making["top_curl"] == "coily"
        top = _AFROS[making["top_length"]] * (1 if stands else 0.45)
        if making["side_length"] in ENDS and making["top_direction"] != "up":
            top = min(top, 0.02)
        if making["side_length"] not in ("shaved", "short") and making["side_curl"] in CURLED:
            sides = 0.85 * top
    full = making.volume * (1 if making.fine else 1.2) * (sides + (top - sides) * on_top(points))
    within = unshaved(making.style).depth(points).clip(0)
    return full * np.sqrt(1 - (1 - (within / (0.014 + 0.6 * full)).clip(0, 1)) ** 2)


def cap(making: Making) -> list[Surface]:
    """Returns the mass of hair, whose rim is the hairline."""
    if is_hairless(making.style) or is_buzzed(making.style):
        return []
    patch = unshaved(making.style)
    corners = patch.corners
    half = np.interp(making.steps(29, 15), np.linspace(0, 1, len(corners)), corners)
    bearings = np.concatenate([half, -half[-2:0:-1]])
    down = np.sin(np.pi / 2 * making.steps(11, 6)) ** 1.15
    points = patch.grid(bearings, down if patch.upper is None else smoothstep(down, 0, 1))
    from_rim = travel(points[::-1].swapaxes(0, 1)).T[::-1]
    if patch.upper is not None:
        from_rim = np.minimum(from_rim, from_rim[:1] - from_rim)
    edge = 0.001 if making.fine else -0.001
    heights = thickness(making, points) + np.where(from_rim > 1e-6, 0.0015, edge)
    is_grainy = making["top_curl"] in CURLED or (making["top_length"] == "crew" and not making.fine)
    tile = tiles.undergrowth(coiled=is_grainy, fine=making.fine or making["top_length"] == "crew")
    points = skull().onto(points, heights)
    # Short sides thin out over a longer way than the forehead's hairline does.
    fading = 1 + (making["side_length"] == "short") * 0.9 * (1 - on_top(points[-1]))
    v = (1 - from_rim / fading / 0.2).clip(0)
    paint = Paint(tile, "hair")
    return [sheet(points, paint, closed=True, repeats=18, v=v, normals=facing(points))]


def facing(points: Floats) -> Floats:
    """Returns directions out of the mass of hair, which are level where it hangs."""
    offsets = (points - skull().centre) * (1.35, 1, 0.9)
    offsets[..., 1] = np.maximum(offsets[..., 1], 0.02 * np.tanh(offsets[..., 1] / 0.02))
    return unit(offsets)


def spread(patch: Patch, spacing: float, rng: np.random.Generator) -> Floats:
    """Returns points about `spacing` apart all over a patch, from a jittered Fibonacci spiral."""
    count = round(0.1 / spacing**2)
    elevations = np.degrees(np.arcsin(1 - 2 * (np.arange(count) + 0.5) / count))
    points = patch.surface.along(rays(137.508 * np.arange(count), elevations))
    points = patch.surface.onto(points + rng.normal(0, 0.12 * spacing, points.shape))
    return np.asarray(points[patch.depth(points) > 0.002])


def rim_roots(making: Making, patch: Patch, bearings: Floats) -> Floats:
    """Returns roots along a patch's lower edge. Fine ones are set back unevenly, to soften it."""
    back = making.rng.uniform(0, 0.12, len(bearings)) if making.fine else np.array([0.015])
    return patch.grid(bearings, 1 - back[None])[0]
