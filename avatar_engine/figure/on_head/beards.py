"""Beards and moustaches."""

from functools import cache

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.locks import locks, staggered
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import Outline, Patch, jaw, rays
from avatar_engine.figure.on_head.surfaces import Paint, Surface, eased, sheet
from avatar_engine.figure.on_head.veils import FITTED_VEILS
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import FORWARD, UP, Floats, smoothstep, unit
from avatar_engine.lifelike import Face

_UNDER_LIP = ((0, -89, 91), (9, -92, 89), (20, -90, 84))
_CHEEKS = ((29, -79, 82), (32, -64, 81), (46, -63, 68), (61, -48, 46), (70, -4, 24), (72, -4, 11))
_OUTLINES: dict[str, tuple[Outline, Outline]] = {
    "beard": (
        ((0, -124, 34), (20, -122, 34), (43, -105, 26), (58, -78, 12), (66, -55, 6)),
        (*_UNDER_LIP, *_CHEEKS, (66, -55, 6)),
    ),
    "goatee": (
        ((0, -120, 55), (16, -117, 60), (28, -105, 70), (37, -80, 76)),
        (*_UNDER_LIP, (27, -79, 83), (29, -68, 84), (37, -80, 76)),
    ),
    "moustache": (
        ((0, -63.5, 100), (12, -64.5, 97), (23, -70, 89), (32, -75, 82)),
        ((0, -53.5, 98), (12, -53.5, 95), (25, -60, 87), (32, -73, 82)),
    ),
}
"""The lower and the upper edge of each kind of facial hair."""
_DEPTHS = {"goatee": (0.005, 0.007), "short": (0.004, 0.003), "full": (0.011, 0.03)}
"""By `beard`: how thick it is, and how far it hangs below the chin."""
_LONG_BEARDED = ("wizard", "santa", "viking")
"""The hats with which a full beard reaches the chest."""


@cache
def _patch(kind: str) -> Patch:
    return Patch(jaw(), *_OUTLINES[kind])


def whiskered(style: Style) -> list[Patch]:
    """Returns the patches of skin on which facial hair grows."""
    if style["facial_hair"] in ("none", "moustache"):
        return [] if style["facial_hair"] == "none" else [_patch("moustache")]
    return [_patch("moustache"), _patch("goatee" if style["beard"] == "goatee" else "beard")]


def beard_of(style: Style) -> str:
    """Describes a style's facial hair, so that a change to it can be told. It is empty for none."""
    if style["facial_hair"] == "none":
        return ""
    return f"{style['facial_hair']} {style['beard']} {style.colours.get('beard')}"


def shows_own_beard(style: Style, face: Face | None) -> bool:
    """Returns whether the face's texture holds the facial hair that the style asks for."""
    return style.look == "lifelike" and face is not None and face.beard == beard_of(style)


def facial_hair(making: Making) -> list[Surface]:
    if making["facial_hair"] in ("none", "stubble"):
        return []
    if making["beard"] == "full" and making["hat"] in FITTED_VEILS:
        making = making.but(beard="short")
    moustache, *beard = whiskered(making.style)
    # Skin shows through a real beard, unless it is a full one.
    is_dense = not making.fine or making["beard"] == "full"
    surfaces = [_mass(making, patch) for patch in beard if is_dense]
    if not making.fine:
        return [*surfaces, _solid_moustache(making, moustache)]
    paths = [_on_lip(making, moustache), *(_on_jaw(making, patch) for patch in beard)]
    for own, width in zip(paths, (0.007, 0.014 / making.resolution**0.6), strict=False):
        layers, outward = making.rng.uniform(size=len(own)), jaw().outwards
        surfaces += locks(making, own, width, layers, outward=outward, colour="beard", hairs=12)
    return surfaces


def _solid_moustache(making: Making, patch: Patch) -> Surface:
    across, t = np.linspace(-1, 1, 2 * making.count(7) + 1), making.steps(5)
    thick = 0.0036 if making["beard"] in ("short", "goatee") else 0.0058
    heights = thick * np.outer(np.sin(np.pi * t**1.3).clip(0) ** 0.6, _arch(across))
    points = jaw().onto(patch.grid(patch.reach * across, t), heights + 0.0003)
    return sheet(points, _undergrowth(making), repeats=2, v=0.2 * t[:, None])


def _mass(making: Making, patch: Patch) -> Surface:
    corners = patch.corners
    half = np.interp(making.steps(14, 7), np.linspace(0, 1, len(corners)), corners)
    skin = patch.grid(np.concatenate([-half[:0:-1], half]), making.steps(9, 5))
    v = 1 - patch.depth(skin).clip(0) / 0.3 if making.fine else None
    return sheet(_grown(making, patch, skin), _undergrowth(making), repeats=6, v=v)


def _on_lip(making: Making, patch: Patch) -> Floats:
    """Returns the paths of a moustache's bristles, which fan out from under the nose."""
    rng, count = making.rng, making.count(30)
    bearings = patch.reach * np.linspace(-0.88, 0.88, count)
    rows = enumerate(np.linspace(rng.uniform(-0.1, 0.3, count), 1.1, 3))
    paths = np.stack([patch.grid(bearings * (1 + 0.07 * at), row[None])[0] for at, row in rows], 1)
    return jaw().onto(paths, 0.0006 + np.outer(rng.uniform(size=count), (0, 0.003, 0.0025)))


def _on_jaw(making: Making, patch: Patch) -> Floats:
    """Returns the paths of a beard's bristles, which run down and towards the chin."""
    rng, count = making.rng, round(making.resolution**2 * 2.1 * patch.reach)
    bearings = patch.reach * np.linspace(-0.97, 0.97, count)
    upper, lower = patch.edges(bearings)
    starts = upper + (lower - upper) * 0.9 * staggered(count) ** 0.75
    drops = np.linspace(0, 17 if making["beard"] == "full" else 10, 3)
    sway = np.outer(rng.normal(0, 0.16, count) - bearings / 250, drops)
    skin = jaw().along(rays(bearings[:, None] + sway, np.maximum(starts[:, None] - drops, -88)))
    lift = np.outer(rng.uniform(0.4, 1.4, count), (0.0005, 0.0016, 0.0024))
    return _grown(making, patch, skin) + lift[..., None] * jaw().outwards(skin)


def _grown(making: Making, patch: Patch, skin: Floats) -> Floats:
    """Moves points on the skin out to the surface of the beard."""
    thick, hang = _DEPTHS[making["beard"]]
    if making["beard"] == "full" and making["hat"] in _LONG_BEARDED:
        hang *= 2.4
    elif making.fine:
        hang *= 0.6
    within = patch.depth(skin).clip(0)
    rounding = _arch(1 - (within / (1.6 * thick)).clip(0, 1))
    heights = 0.0005 + thick * (0.5 if making.fine else 1) * rounding
    below = smoothstep(skin[..., 1], -0.07, -0.112) * smoothstep(within, 0, 0.02)
    chin = below * eased((1, 0.9, 0.6, 0.25), jaw().angles(skin)[0] / 90)
    return jaw().onto(skin, heights) + hang * chin[..., None] * unit(0.3 * FORWARD - UP)


def _arch(across: Floats) -> Floats:
    return np.sqrt((1 - across**2).clip(0))


def _undergrowth(making: Making) -> Paint:
    return Paint(tiles.undergrowth(coiled=making.fine, fine=making.fine), "beard", 1.03)
