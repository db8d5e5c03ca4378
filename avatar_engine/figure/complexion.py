"""Painting the stylised face, from tags and colours alone.

It is drawn on the neutral cartoon head, in the millimetres of a `HeadFrame`, and stretches with the
skin to anyone's.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.spatial import KDTree

from avatar_engine.body.anny_body import Physique
from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.head_frame import HeadFrame
from avatar_engine.body.regions import regions
from avatar_engine.body.rings import eye_rings, lower_lip, mouth_rings
from avatar_engine.figure.cartoon import cartooned
from avatar_engine.figure.skin_atlas import texels
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, Indices, mix, smoothstep
from avatar_engine.geometry.shapes import norm

INK = np.array([0.1, 0.07, 0.07])
_ROSE, _SHADE = np.array([1.0, 0.72, 0.72]), np.array([0.88, 0.76, 0.72])
_EDGE = 0.35
_BROW_WIDTHS = {"thin": 1.8, "medium": 2.6, "thick": 3.5}
_BROW_STYLES = {"masculine": (1.2, 2.2, 22), "neutral": (1, 3.2, 22.5), "feminine": (0.85, 4, 23)}
"""How heavy a brow is, how far it arches, and how high it starts."""
_ROSINESS = {"masculine": 0.3, "neutral": 0.42, "feminine": 0.52}
_AGEING = {"middle_aged": 0.35, "old": 1.0}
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


@dataclass(frozen=True, eq=False)
class _Front:
    """The texels on the front of the face."""

    texels: Indices
    x: Floats
    y: Floats
    eye_ring: Floats
    mouth_ring: Floats


@cache
def _head() -> Floats:
    points = cartooned(Physique().points(), 1)
    return HeadFrame.of(points).local(points)[:SKIN_VERTICES]


@cache
def _front() -> _Front:
    by_vertex = np.column_stack([_head(), eye_rings(), mouth_rings()]).astype(np.float32)
    x, y, z, eye_ring, mouth_ring = (texels().from_vertices @ by_vertex).T
    at = np.flatnonzero((z > -22) & (y < 62) & (y > -108))
    return _Front(at, x[at], y[at], eye_ring[at], mouth_ring[at])


def stylised_skin(style: Style) -> Floats:
    """Returns the colour of each of the head's texels."""
    skin, front = style.colour("skin"), _front()
    colours = np.asarray(texels().from_vertices @ _shaded(style).astype(np.float32))

    def lay(colour: Floats, stroke: tuple[Indices, Floats], strength: float = 1) -> None:
        at = front.texels[stroke[0]]
        colours[at] = mix(colours[at], colour, strength * stroke[1])

    if style["being"] == "robot":
        lay(skin * 0.45, _lines(_PANELS, 0.6, tapered=False))
    elif ageing := _AGEING.get(style["apparent_age"]):
        lay(skin * _SHADE**1.6, _lines(_WRINKLES, 0.9, tapered=True), 0.5 * ageing)
    if style["freckles"] == "yes":
        lay(skin * (0.72, 0.56, 0.45), _freckles(), 0.8)
    lips, is_painted = style.colour("lips"), style["lipstick"] == "yes" or "lips" in style.colours
    if style["being"] == "robot" and not is_painted:
        lips = skin * 0.7
    elif not is_painted:
        # A darker tint would vanish on dark skin, whose lips are lighter and pinker.
        rosy = np.maximum(skin * (0.94, 0.66, 0.7), (0.5, 0.24, 0.21))
        lips = mix(skin, rosy, _ROSINESS[style["styling"]] * 1.8)
    lay(lips, _lip(lower=True, softness=0.25 if is_painted else 0.6))
    lay(lips * 0.88, _lip(lower=False, softness=0.25 if is_painted else 0.6))
    lay(np.minimum(lips, skin) * (0.48, 0.33, 0.35), _within("mouth_ring", 2.1, 0.6))
    lay(skin * (0.5, 0.36, 0.34), _within("eye_ring", 3.4, 0.6))
    lay(_brow_colour(style), _brows(style["brows"], style["styling"]))
    return colours


def _shaded(style: Style) -> Floats:
    """Returns the vertices' colours: warm where skin is thin, and dark where light is scarce."""
    skin, (x, y, z) = style.colour("skin"), _head().T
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
    x, y, z = _head().T
    lids = smoothstep(eye_rings(), 11, 5) * smoothstep(y, -6, 5)
    nostrils = smoothstep(norm(np.abs(x) - 6, 1.6 * (y + 42), 0.6 * (z - 32)), 9, 2)
    below_jaw = y + 0.45 * z
    neck = smoothstep(below_jaw, -84, -104) * smoothstep(y, -135, -105) * smoothstep(z, -90, -60)
    # The rest of the body is plain, so the shade must be gone where the head's texture ends.
    neck *= smoothstep(KDTree(_head()[~regions().head & ~regions().hidden]).query(_head())[0], 9, 25)
    return 0.45 * lids + nostrils + 0.55 * neck


def _brow_colour(style: Style) -> Floats:
    """Returns the hair's colour, darkened so that it shows against the skin, unless it is grey."""
    skin, hair = style.colour("skin"), style.colour("hair")
    if style["being"] == "robot":
        return skin * 0.35
    if style["hair_colour"] == "grey" and hair.mean() > skin.mean() + 0.12:
        return hair * 0.9
    colour = mix(hair, INK, 0.55 if style["hair_colour"] == "dyed" else 0.25)
    return colour * min(1, (0.62 if skin.mean() > 0.45 else 0.4) * skin.mean() / max(colour.mean(), 0.01))


def _marked(strength: Floats) -> tuple[Indices, Floats]:
    at = np.flatnonzero(strength > 0)
    return at, strength[at]


@cache
def _within(rings: str, last: float, softness: float) -> tuple[Indices, Floats]:
    return _marked(smoothstep(getattr(_front(), rings), last + softness, last - softness))


@cache
def _lip(*, lower: bool, softness: float) -> tuple[Indices, Floats]:
    at, strength = _within("mouth_ring", 6.7, softness)
    is_lower = texels().from_vertices[_front().texels[at]] @ lower_lip().astype(np.float32)
    return at, strength * (1 if lower else 1 - is_lower)


@cache
def _brows(weight: str, styling: str) -> tuple[Indices, Floats]:
    heaviness, arch, start = _BROW_STYLES[styling]
    out, y = np.abs(_front().x), _front().y
    along = ((out - 15) / 35).clip(0, 1)
    middle = start + arch * (1 - ((along - 0.55) / 0.55) ** 2) - 1.2 * along**3
    width = _BROW_WIDTHS[weight] * heaviness * (1 - 0.72 * along**2.5)
    return _marked(smoothstep(norm(out - out.clip(15, 50), y - middle) - width, _EDGE, -_EDGE))


@cache
def _lines(paths: tuple[tuple[tuple[float, float], ...], ...], width: float, *, tapered: bool) -> tuple[Indices, Floats]:
    """Returns smooth strokes through the points of paths, on both sides of the face."""
    steps = np.linspace(0, 1, 100)
    curves = [make_interp_spline(np.linspace(0, 1, len(p)), p, k=2)(steps) for p in paths]
    fading = [np.sin(np.pi * (steps if p[0][0] else (1 + steps) / 2)) ** 0.7 for p in paths]
    places = np.stack([np.abs(_front().x), _front().y], axis=1)
    gaps, nearest = KDTree(np.concatenate(curves)).query(places, distance_upper_bound=2 * width)
    strength = np.append(np.concatenate(fading), 0)[nearest] if tapered else 1
    return _marked(smoothstep(gaps, 1.5 * width, 0 if tapered else 0.5 * width) * strength)


@cache
def _freckles() -> tuple[Indices, Floats]:
    random = np.random.default_rng(3)
    x = np.linspace(-50, 50, 64) + random.normal(0, 1, 64)
    spots = np.stack([x, -21 - np.abs(x) / 6 + random.uniform(-1, 1, 64) * (4 + np.abs(x) / 7)], 1)
    places = np.stack([_front().x, _front().y], axis=1)
    gaps, nearest = KDTree(spots).query(places, distance_upper_bound=2)
    sizes = random.uniform(0.5, 1, len(spots) + 1)[nearest]
    return _marked(smoothstep(gaps - sizes, _EDGE, -_EDGE) * sizes)
