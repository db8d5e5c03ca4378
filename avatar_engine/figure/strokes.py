"""The marks on a face, such as brows, lips and wrinkles, as the texels that each one covers.

They are drawn on the neutral cartoon head, in the millimetres of a `HeadFrame`, and stretch with
the skin to anyone's.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.spatial import KDTree

from avatar_engine.body.anny_body import Physique
from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.head_frame import HeadFrame
from avatar_engine.body.rings import eye_rings, lower_lip, mouth_rings
from avatar_engine.figure.cartoon import cartooned
from avatar_engine.figure.skin_atlas import texels
from avatar_engine.geometry.arrays import Floats, Indices, smoothstep
from avatar_engine.geometry.shapes import norm

Stroke = tuple[Indices, Floats]
"""Texels, and how much of each is covered."""
Path = tuple[tuple[float, float], ...]

_EDGE = 0.35
_BROW_WIDTHS = {"thin": 1.8, "medium": 2.6, "thick": 3.5}
_BROW_STYLES = {"masculine": (1.2, 2.2, 22), "neutral": (1, 3.2, 22.5), "feminine": (0.85, 4, 23)}
"""How heavy a brow is, how far it arches, and how high it starts."""


@dataclass(frozen=True, eq=False)
class _Front:
    """The texels on the front of the face."""

    texels: Indices
    x: Floats
    y: Floats
    eye_ring: Floats
    mouth_ring: Floats


@cache
def neutral_head() -> Floats:
    points = cartooned(Physique().points(), 1)
    return HeadFrame.of(points).local(points)[:SKIN_VERTICES]


@cache
def _front() -> _Front:
    by_vertex = np.column_stack([neutral_head(), eye_rings(), mouth_rings()]).astype(np.float32)
    x, y, z, eye_ring, mouth_ring = (texels().from_vertices @ by_vertex).T
    at = np.flatnonzero((z > -22) & (y < 62) & (y > -108))
    return _Front(at, x[at], y[at], eye_ring[at], mouth_ring[at])


def _marked(strength: Floats) -> Stroke:
    at = np.flatnonzero(strength > 0)
    return _front().texels[at], strength[at]


@cache
def eye_line() -> Stroke:
    return _marked(smoothstep(_front().eye_ring, 4, 2.8))


@cache
def lip_line() -> Stroke:
    return _marked(smoothstep(_front().mouth_ring, 2.7, 1.5))


@cache
def lips(softness: float) -> Stroke:
    return _marked(smoothstep(_front().mouth_ring, 6.7 + softness, 6.7 - softness))


@cache
def upper_lip(softness: float) -> Stroke:
    at, strength = lips(softness)
    return at, strength * (1 - texels().from_vertices[at] @ lower_lip().astype(np.float32))


@cache
def brows(weight: str, styling: str) -> Stroke:
    heaviness, arch, start = _BROW_STYLES[styling]
    out, y = np.abs(_front().x), _front().y
    along = ((out - 15) / 35).clip(0, 1)
    middle = start + arch * (1 - ((along - 0.55) / 0.55) ** 2) - 1.2 * along**3
    width = _BROW_WIDTHS[weight] * heaviness * (1 - 0.72 * along**2.5)
    return _marked(smoothstep(norm(out - out.clip(15, 50), y - middle) - width, _EDGE, -_EDGE))


@cache
def lines(paths: tuple[Path, ...], width: float, *, tapered: bool) -> Stroke:
    """Returns smooth strokes through the points of paths, on both sides of the face."""
    steps = np.linspace(0, 1, 100)
    curves = [make_interp_spline(np.linspace(0, 1, len(p)), p, k=2)(steps) for p in paths]
    fading = [np.sin(np.pi * (steps if p[0][0] else (1 + steps) / 2)) ** 0.7 for p in paths]
    places = np.stack([np.abs(_front().x), _front().y], axis=1)
    gaps, nearest = KDTree(np.concatenate(curves)).query(places, distance_upper_bound=2 * width)
    strength = np.append(np.concatenate(fading), 0)[nearest] if tapered else 1
    return _marked(smoothstep(gaps, 1.5 * width, 0 if tapered else 0.5 * width) * strength)


@cache
def freckles() -> Stroke:
    random = np.random.default_rng(3)
    x = np.linspace(-50, 50, 64) + random.normal(0, 1, 64)
    spots = np.stack([x, -21 - np.abs(x) / 6 + random.uniform(-1, 1, 64) * (4 + np.abs(x) / 7)], 1)
    places = np.stack([_front().x, _front().y], axis=1)
    gaps, nearest = KDTree(spots).query(places, distance_upper_bound=2)
    sizes = random.uniform(0.5, 1, len(spots) + 1)[nearest]
    return _marked(smoothstep(gaps - sizes, _EDGE, -_EDGE) * sizes)
