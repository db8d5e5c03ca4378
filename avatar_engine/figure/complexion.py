"""Painting the face, from tags and colours alone. Lengths are those of `strokes`."""

from functools import cache

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.head_frame import reference_head
from avatar_engine.body.regions import regions
from avatar_engine.body.rings import eye_rings
from avatar_engine.figure import strokes
from avatar_engine.figure.skin_atlas import texels
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, mix, smoothstep
from avatar_engine.geometry.shapes import norm

INK = np.array([0.1, 0.07, 0.07])
_ROSE, _SHADE = np.array([1.0, 0.72, 0.72]), np.array([0.88, 0.76, 0.72])
_ROSINESS = {"masculine": 0.3, "neutral": 0.42, "feminine": 0.52}
_AGEING = {"middle_aged": 0.22, "old": 0.75}
_WRINKLES = (
    ((0, 44), (14, 44.5), (30, 42.5)),
    ((0, 52), (11, 52.5), (24, 51)),
    ((51, 1), (55, 2.5), (58, 5)),
    ((51, -4), (55, -5), (58, -8)),
    ((20, -14), (32, -18.5), (46, -14.5)),
    ((20, -40), (28, -46), (33, -56)),
)
_PANELS = (
    ((0, 42), (30, 42), (52, 34), (60, 10)),
    ((60, -14), (48, -30), (36, -44), (34, -70), (24, -100)),
)


def stylised_skin(style: Style) -> Floats:
    """Returns the colour of each of the head's texels."""
    skin = style.colour("skin")
    colours = np.asarray(texels().from_vertices @ _shaded(style).astype(np.float32))
    if style["being"] == "robot":
        lips = skin * 0.7
    else:
        # A darker tint would vanish on dark skin, whose lips are lighter and pinker.
        rosy = np.maximum(skin * (0.94, 0.66, 0.7), (0.5, 0.24, 0.21))
        lips = mix(skin, rosy, 1.8 * _ROSINESS[style["styling"]])
        if ageing := _AGEING.get(style["apparent_age"]):
            _lay(colours, skin * _SHADE**1.6, strokes.lines(_WRINKLES, 0.9, tapered=True), ageing)
    _lay(colours, lips, strokes.lips(0.6))
    _lay(colours, lips * 0.88, strokes.upper_lip(0.6))
    colours = made_up(style, colours)
    _lay(colours, np.minimum(lips, skin) * (0.48, 0.33, 0.35), strokes.lip_line())
    _lay(colours, skin * (0.5, 0.36, 0.34), strokes.eye_line())
    _lay(colours, _brow_colour(style), strokes.brows(style["brows"], style["styling"]))
    return colours


def made_up(style: Style, colours: Floats) -> Floats:
    """Adds what words can ask of either look: freckles, lipstick, and a robot's panels."""
    skin = style.colour("skin")
    if style["being"] == "robot":
        _lay(colours, skin * 0.45, strokes.lines(_PANELS, 0.6, tapered=False))
    if style["freckles"] == "yes":
        strength = 0.8 if style.look == "stylised" else 0.5
        _lay(colours, skin * (0.72, 0.56, 0.45), strokes.freckles(), strength)
    if style["lipstick"] == "yes" or "lips" in style.colours:
        lips = strokes.lips(0.25)
        shading = colours[lips[0]].mean(axis=1, keepdims=True) + 0.05
        _lay(colours, style.colour("lips") * (shading / np.median(shading)).clip(0, 1.15), lips)
    return colours


def _lay(colours: Floats, colour: Floats, stroke: strokes.Stroke, strength: float = 1) -> None:
    at, cover = stroke
    colours[at] = mix(colours[at], colour, strength * cover)


def _shaded(style: Style) -> Floats:
    """Returns the vertices' colours: warm where skin is thin, and dark where light is scarce."""
    skin, (x, y, z) = style.colour("skin"), strokes.neutral_head().T
    front = smoothstep(z, -40, -15)
    colours = np.tile(skin, (len(x), 1))
    if style["being"] != "robot":
        cheeks = smoothstep(norm(np.abs(x) - 41, 1.15 * (y + 35)), 26, 2) * front
        nose = smoothstep(norm(x, y + 31, z - 42), 20, 3)
        rosy = _ROSINESS[style["styling"]]
        colours = mix(colours, skin * _ROSE, rosy * cheeks + 0.36 * nose + 0.3 * regions().ears)
    return mix(colours, colours * _SHADE, _shade())


@cache
def _shade() -> Floats:
    x, y, z = reference_head()[:SKIN_VERTICES].T
    lids = smoothstep(eye_rings(), 11, 5) * smoothstep(y, -6, 5)
    nostrils = smoothstep(norm(np.abs(x) - 7, y + 42, z - 29), 7, 3)
    below_jaw = y + 0.45 * z
    neck = smoothstep(below_jaw, -84, -104) * smoothstep(y, -135, -105) * smoothstep(z, -90, -60)
    # The rest of the body is plain, so the shade must be gone where the head's texture ends.
    neck *= smoothstep(
        KDTree(strokes.neutral_head()[~regions().head & ~regions().hidden]).query(
            strokes.neutral_head()
        )[0],
        9,
        25,
    )
    return 0.45 * lids + nostrils + 0.55 * neck


def _brow_colour(style: Style) -> Floats:
    """Returns the hair's colour, darkened so that it shows against the skin, unless it is grey."""
    skin, hair = style.colour("skin"), style.colour("hair")
    if style["being"] == "robot":
        return skin * 0.35
    if style["hair_colour"] == "grey" and hair.mean() > skin.mean() + 0.12:
        return hair * 0.9
    colour = mix(hair, INK, 0.55 if style["hair_colour"] == "dyed" else 0.25)
    return colour * min(
        1, (0.62 if skin.mean() > 0.45 else 0.4) * skin.mean() / max(colour.mean(), 0.01)
    )
