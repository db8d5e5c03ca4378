"""Where hair grows, and the layer of it that lies on the scalp, under any locks."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.skull import Patch, rays, skull
from avatar_engine.figure.on_head.surfaces import Paint, Surface, sheet, travel
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, smoothstep

_FOREHEADS = {
    "square": (
        (0, 0.069, 0.078),
        (0.025, 0.07, 0.073),
        (0.046, 0.068, 0.055),
        (0.059, 0.053, 0.047),
    ),
    "round": ((0, 0.07, 0.077), (0.022, 0.068, 0.075), (0.042, 0.06, 0.065), (0.056, 0.046, 0.055)),
    "receded": ((0, 0.097, 0.046), (0.015, 0.103, 0.03), (0.03, 0.103, 0.02), (0.056, 0.07, 0.04)),
}
_TEMPLES = {
    "square": (
        (0.066, 0.03, 0.04),
        (0.07, 0.01, 0.025),
        (0.071, -0.017, 0.017),
        (0.071, -0.018, 0.008),
    ),
    "round": (
        (0.065, 0.028, 0.04),
        (0.07, 0.011, 0.025),
        (0.072, -0.002, 0.014),
        (0.072, -0.007, 0.008),
    ),
}
_NAPE = (
    *((0.073, 0.002, 0.003), (0.074, 0.01, -0.014), (0.073, 0.002, -0.033)),
    *(
        (0.066, -0.025, -0.042),
        (0.056, -0.052, -0.046),
        (0.042, -0.066, -0.06),
        (0, -0.069, -0.074),
    ),
)
_CROWN = ((0.066, 0.053, 0.03), (0.07, 0.052, -0.02), (0.052, 0.046, -0.08), (0, 0.04, -0.108))
_PATE = ((0, -0.1, 0.08), (0.064, 0.02, 0.04), (0.07, 0.05, 0.015), *_CROWN[1:])
_TOP_DEPTHS = {"receding": 0.002, "crew": 0.004, "short": 0.006, "medium": 0.008, "long": 0.008}
_SIDE_DEPTHS = {"shaved": 0.002, "short": 0.004, "ear": 0.007, "neck": 0.006, "long": 0.006}
_AFROS = {"short": 0.01, "medium": 0.024, "long": 0.046}
VOLUMES = {"flat": 0.55, "medium": 1.0, "full": 1.7}
ENDS = {"neck": -0.112, "long": -0.28}
"""The height at which hanging hair ends, by `side_length`."""
CURLED = ("curly", "coily")
PARTINGS = {"middle_part": 0.0, "side_part": -0.028, "sideways": -0.042, "slant_down": -0.04}
"""How far to the left of the middle the hair is parted, by `top_direction`."""


@dataclass(frozen=True)
class Making:
    """A style, and how finely its things are to be made."""

    style: Style
    resolution: float
    """The density of vertices along a surface, where 1 suits the medium level of detail."""
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def __getitem__(self, name: str) -> str:
        return self.style[name]

    @property
    def fine(self) -> bool:
        """Whether hair is made of strands drawn on cards, and not of solid locks."""
        return self.style.look == "lifelike"

    @property
    def volume(self) -> float:
        return VOLUMES[self["hair_volume"]]

    def but(self, **tags: str) -> "Making":
        return replace(self, style=replace(self.style, tags={**self.style.tags, **tags}))

    def finer(self, factor: float) -> "Making":
        return replace(self, resolution=factor * self.resolution)

    def count(self, usual: float, least: int = 3) -> int:
        return max(least, round(usual * self.resolution))

    def steps(self, usual: float, least: int = 3) -> Floats:
        return np.linspace(0, 1, self.count(usual, least))


@cache
def _patch(top_length: str, styling: str, *, with_sides: bool) -> Patch:
    shape = "square" if styling == "masculine" else "round"
    front = _FOREHEADS["receded" if top_length == "receding" else shape]
    upper = _PATE if top_length == "bald" and with_sides else None
    return Patch(skull(), front + (_TEMPLES[shape] + _NAPE if with_sides else _CROWN), upper)


def hairline(style: Style) -> Patch:
    """Returns the scalp on which hair grows, shaved or not."""
    return _patch(style["top_length"], style["styling"], with_sides=True)


def crown(style: Style) -> Patch:
    """Returns the top of the head, as against its sides and back."""
    return _patch(style["top_length"], style["styling"], with_sides=False)


def unshaved(style: Style) -> Patch:
    return crown(style) if style["side_length"] == "shaved" else hairline(style)


def is_hairless(style: Style) -> bool:
    return style["top_length"] == "bald" and style["side_length"] == "shaved"


def on_top(points: Floats) -> Floats:
    """Returns 1 on the top of the head, falling to 0 on its sides and back."""
    return smoothstep(points[..., 1] - 0.12 * points[..., 2].clip(None, 0), 0.025, 0.075)


def thickness(making: Making, points: Floats) -> Floats:
    """Returns how far the mass of hair stands off the skull, at points on it."""
    top, sides = _TOP_DEPTHS.get(making["top_length"], 0.002), _SIDE_DEPTHS[making["side_length"]]
    if making["braid"] == "yes":
        top, sides = (0.004, 0.004) if making.fine else (0.008, 0.005)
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
    if is_hairless(making.style):
        return []
    patch = unshaved(making.style)
    corners, _ = skull().angles(patch.lower)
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
    surface = sheet(
        points, Paint(tile, "hair"), closed=True, repeats=18, v=v, normals=facing(points)
    )
    return [surface]


def facing(points: Floats) -> Floats:
    """Returns directions out of the mass of hair, which are level where it hangs."""
    offsets = (points - skull().centre) * (1.35, 1, 0.9)
    offsets[..., 1] = np.where(
        offsets[..., 1] < 0, 0.02 * np.tanh(offsets[..., 1] / 0.02), offsets[..., 1]
    )
    return offsets / np.linalg.norm(offsets, axis=-1, keepdims=True)


def spread(patch: Patch, spacing: float, rng: np.random.Generator) -> Floats:
    """Returns points about `spacing` apart all over a patch, from a jittered Fibonacci spiral."""
    count = round(0.1 / spacing**2)
    elevations = np.degrees(np.arcsin(1 - 2 * (np.arange(count) + 0.5) / count))
    points = patch.surface.along(rays(137.508 * np.arange(count), elevations))
    points = patch.surface.onto(points + rng.normal(0, 0.12 * spacing, points.shape))
    return np.asarray(points[patch.depth(points) > 0.002])
