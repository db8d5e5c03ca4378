"""Beards and moustaches."""

from functools import cache

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.locks import locks
from avatar_engine.figure.on_head.scalp import Making
from avatar_engine.figure.on_head.skull import Patch, jaw, rays
from avatar_engine.figure.on_head.surfaces import Paint, Surface, eased, sheet, travel
from avatar_engine.figure.on_head.veils import FITTED_VEILS
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import FORWARD, UP, Floats, smoothstep, unit

_UNDER_LIP = (
    (0, -0.089, 0.091),
    (0.009, -0.092, 0.089),
    (0.02, -0.09, 0.084),
    (0.029, -0.079, 0.082),
)
_CHEEKS = (
    (0.032, -0.064, 0.081),
    (0.046, -0.063, 0.068),
    (0.061, -0.048, 0.046),
    (0.07, -0.004, 0.024),
)
_THROAT = (
    (0, -0.124, 0.034),
    (0.02, -0.122, 0.034),
    (0.043, -0.105, 0.026),
    (0.058, -0.078, 0.012),
)
_OUTLINES = {
    "beard": (
        (*_THROAT, (0.066, -0.055, 0.006)),
        (*_UNDER_LIP, *_CHEEKS, (0.072, -0.004, 0.011), (0.066, -0.055, 0.006)),
    ),
    "goatee": (
        ((0, -0.12, 0.055), (0.016, -0.117, 0.06), (0.028, -0.105, 0.07), (0.037, -0.08, 0.076)),
        (*_UNDER_LIP[:3], (0.027, -0.079, 0.083), (0.029, -0.068, 0.084), (0.037, -0.08, 0.076)),
    ),
    "moustache": (
        ((0, -0.0635, 0.1), (0.012, -0.0645, 0.097), (0.023, -0.07, 0.089), (0.032, -0.075, 0.082)),
        (
            (0, -0.0535, 0.098),
            (0.012, -0.0535, 0.095),
            (0.025, -0.06, 0.087),
            (0.032, -0.073, 0.082),
        ),
    ),
}
"""The lower and the upper edge of each kind of facial hair."""
_DEPTHS = {"goatee": (0.005, 0.007), "short": (0.004, 0.003), "full": (0.011, 0.03)}
"""By `beard`: how thick it is, and how far it hangs below the chin."""


@cache
def _patch(kind: str) -> Patch:
    return Patch(jaw(), *_OUTLINES[kind])


def whiskered(style: Style) -> list[Patch]:
    """Returns the patches of skin on which facial hair grows."""
    if style["facial_hair"] in ("none", "moustache"):
        return [] if style["facial_hair"] == "none" else [_patch("moustache")]
    return [_patch("moustache"), _patch("goatee" if style["beard"] == "goatee" else "beard")]


def facial_hair(making: Making) -> list[Surface]:
    if making["facial_hair"] in ("none", "stubble"):
        return []
    if making["beard"] == "full" and making["hat"] in FITTED_VEILS:
        making = making.but(beard="short")
    return _moustache(making) + (_beard(making) if making["beard"] != "none" else [])


def _moustache(making: Making) -> list[Surface]:
    patch, t = _patch("moustache"), making.steps(5)
    bearings = patch.reach * np.linspace(-1, 1, 2 * making.count(7) + 1)
    thick = 0.0032 if making["beard"] in ("short", "goatee") else 0.0052
    if not making.fine:
        heights = thick * np.outer(np.sin(np.pi * t**1.3) ** 0.6, _arch(bearings / patch.reach))
        points = jaw().onto(patch.grid(bearings, t), heights + 0.0003)
        return [sheet(points, _undergrowth(making), repeats=2, v=0.2 * t[:, None])]
    rng, count = making.rng, making.count(30)
    starts = patch.reach * np.linspace(-0.88, 0.88, count)
    fractions = np.linspace(rng.uniform(-0.1, 0.3, count), 1.15, 4)
    paths = np.stack(
        [patch.grid(starts * (1 + 0.05 * row), fractions[row : row + 1])[0] for row in range(4)], 1
    )
    layers = rng.uniform(size=count)
    paths = jaw().onto(paths, 0.0006 + 0.7 * thick * np.outer(layers, (0, 0.8, 1, 0.8)))
    return _bristles(making, paths, 0.007, layers)


def _beard(making: Making) -> list[Surface]:
    patch = whiskered(making.style)[1]
    corners = np.union1d(jaw().angles(patch.upper or ())[0], np.linspace(0, patch.reach, 5))
    half = np.interp(making.steps(14, 7), np.linspace(0, 1, len(corners)), corners)
    bearings, t = np.concatenate([-half[:0:-1], half]), making.steps(9, 5)
    skin = patch.grid(bearings, t)
    points = _grown(making, patch, skin)
    if not making.fine:
        return [sheet(points, _undergrowth(making), repeats=6)]
    rng, count = (
        making.rng,
        round(making.resolution**2 * (70 if making["beard"] == "goatee" else 200)),
    )
    starts = patch.reach * np.linspace(-0.97, 0.97, count)
    upper, lower = patch.edges(starts)
    first = upper + (lower - upper) * 0.9 * ((0.618 * np.arange(count)) % 1)
    drops = np.linspace(0, 17 if making["beard"] == "full" else 11, 3)
    sway = np.outer(rng.normal(0, 0.16, count) - starts / 250, drops)
    roots = jaw().along(rays(starts[:, None] + sway, np.maximum(first[:, None] - drops, -88)))
    layers = rng.uniform(size=count)
    paths = _grown(making, patch, roots)
    paths += np.outer(0.4 + layers, (0.0005, 0.002, 0.003))[..., None] * jaw().outwards(roots)
    gone = travel(skin.swapaxes(0, 1)).T
    from_rim = np.minimum(np.minimum(gone, gone[-1] - gone), patch.depth(skin).clip(0))
    under = sheet(points, _undergrowth(making), repeats=10, v=1 - from_rim / 0.2)
    return [under, *_bristles(making, paths, 0.014 / making.resolution**0.6, layers)]


def _grown(making: Making, patch: Patch, skin: Floats) -> Floats:
    """Moves points on the skin out to the surface of the beard."""
    thick, hang = _DEPTHS[making["beard"]]
    within = patch.depth(skin).clip(0)
    heights = 0.0005 + thick * (0.5 if making.fine else 1) * _arch(
        1 - (within / (1.6 * thick)).clip(0, 1)
    )
    bearings, _ = jaw().angles(skin)
    below = smoothstep(skin[..., 1], -0.07, -0.112) * smoothstep(within, 0, 0.02)
    chin = below * eased((1, 0.9, 0.6, 0.25), bearings / 90)
    return jaw().onto(skin, heights) + hang * chin[..., None] * unit(0.3 * FORWARD - UP)


def _arch(across: Floats) -> Floats:
    return np.sqrt((1 - across**2).clip(0))


def _undergrowth(making: Making) -> Paint:
    return Paint(
        tiles.undergrowth(coiled=making.fine, fine=making.fine), "beard", 1 if making.fine else 1.04
    )


def _bristles(making: Making, paths: Floats, width: float, layers: Floats) -> list[Surface]:
    return locks(making, paths, width, layers, outward=jaw().outwards, colour="beard", hairs=13)
