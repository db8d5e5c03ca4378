"""The patterns of hair and cloth: shades about 1 and their opacity, to be given any colour.

Hair has its roots at the top of a tile, and its tips at the bottom.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage

from avatar_engine.figure.on_head.surfaces import eased
from avatar_engine.geometry.arrays import Floats, smoothstep

ROWS = 256
_V = np.linspace(0, 1, ROWS)[:, None]
_SUPERSAMPLING = 2


def _across(columns: int) -> Floats:
    return np.linspace(0, 1, columns)[None]


def _tile(shade: ArrayLike, opacity: ArrayLike = 1) -> Floats:
    return np.stack(np.broadcast_arrays(shade, opacity, _V)[:2], axis=2).astype(np.float32)


def _noise(columns: int, blur: tuple[float, float], seed: int = 0) -> Floats:
    noise = np.random.default_rng(seed).normal(size=(ROWS, columns))
    noise = ndimage.gaussian_filter(noise, blur, mode="wrap")
    return np.asarray(noise / noise.std())


def _drawn(strokes: Iterable[tuple[Floats, Floats, float]], columns: int, width: int) -> Floats:
    """Draws hairs, each as its points across and down the tile from 0 to 1, and its shade."""
    size = np.array([columns, ROWS]) * _SUPERSAMPLING
    picture = Image.new("LA", tuple(size.tolist()), (95, 0))
    pen = ImageDraw.Draw(picture)
    for x, y, shade in strokes:
        pen.line((np.stack([x, y], 1) * size).ravel().tolist(), (int(128 * shade), 255), width)
    shades, opacity = (np.asarray(band.reduce(_SUPERSAMPLING)) for band in picture.split())
    return _tile(shades / 128, opacity / 255)


@cache
def strands(count: int) -> Floats:
    """Fine hairs of uneven length, which gather into three wisps."""
    rng, strokes = np.random.default_rng(count), []
    for number in range(count):
        start = rng.uniform(0.06, 0.94)
        t = np.linspace(rng.uniform(0, 0.09), rng.uniform(0.66, 1), 12)
        wisp = (np.floor(3 * start) + 0.5) / 3 + rng.normal(0, 0.07)
        x = start + (wisp - start) * 0.75 * t**2 + 0.02 * np.sin(7 * t + rng.uniform(0, 6))
        strokes.append((x, t, 0.7 + 0.34 * number / count + rng.uniform(-0.14, 0.22)))
    tile = _drawn(strokes, 64, 3 if count > 30 else 5)
    tile[..., 0] *= eased((0.78, 0.95, 1.08, 1, 0.95, 0.97, 1.02, 1.05), _V)
    return tile


@cache
def ringlets(turns: int) -> Floats:
    """Fine hairs that wind round each other in a curl."""
    rng, behind, before = np.random.default_rng(turns), [], []
    for number in range(26):
        middle, radius = rng.normal(0.5, 0.055), rng.uniform(0.2, 0.33)
        phase = rng.normal(0, 0.42 if number > 3 else 2.5)
        for half in range(2 * turns - rng.integers(2)):
            angle = np.pi * (half + np.linspace(0, 1, 7))
            t = (angle + phase + 0.7 * np.sin(angle) + 1) / (2 * np.pi * turns + 2)
            x = middle + radius * np.cos(angle) * (1 - 0.45 * t**4)
            if half % 2:
                behind.append((x, t, rng.uniform(0.5, 0.75)))
            else:
                before.append((x, t, rng.uniform(0.85, 1.28)))
    return _drawn(behind + before, 64, 3)


@cache
def frizz(radius: float) -> Floats:
    """A round tuft of fine coils, which thins towards its edge."""
    rng, strokes, count = np.random.default_rng(0), [], round(2.6 / radius**2)
    for number in range(count):
        spot = (0.41 - radius) * rng.uniform() ** 0.62 * np.exp(2j * np.pi * rng.uniform())
        turn = rng.uniform(0, 6) + np.linspace(0, rng.uniform(3, 5.5), 8)
        coil = 0.5 + 0.5j + spot + radius * rng.uniform(0.5, 1) * np.exp(1j * turn)
        strokes.append((coil.real, coil.imag, 0.6 + 0.5 * number / count + rng.uniform(-0.1, 0.16)))
    return _drawn(strokes, 128, 5)


@cache
def undergrowth(*, coiled: bool, fine: bool) -> Floats:
    """The hair that lies on the skin. If it is fine, it thins out at the bottom of the tile."""
    noise = _noise(64, (1, 1.3) if coiled else (5, 0.5) if fine else (30, 1.5))
    if not fine:
        return _tile(0.9 + 0.05 * noise)
    return _tile(0.86 + 0.11 * noise, smoothstep(noise + (0.962 - _V) * 34, -0.6, 0.6))


@cache
def sculpted() -> Floats:
    """A solid lock, with dark edges, a few grooves and a sheen."""
    u, grooves = _across(32), _noise(32, (45, 0.9))
    sheen = np.exp(-(((_V - 0.36 - 0.035 * grooves) / 0.1) ** 2))
    body = eased((0.74, 0.98, 1.04, 1.04, 0.98, 0.74), u) * eased((0.86, 1, 1, 1, 1.04), _V)
    return _tile(body + 0.035 * grooves + 0.1 * sheen * np.sin(np.pi * u))


@cache
def twisted(turns: int, slant: float = 1) -> Floats:
    """Slanting lobes: a solid ringlet on a lock, and a braid where it is mirrored round a tube."""
    wound = turns * _V + slant * _across(32)
    return _tile(0.62 + 0.5 * np.abs(np.sin(np.pi * wound)) ** 0.8 + 0.04 * np.sin(25 * wound))


@cache
def whorl() -> Floats:
    """A solid curl, seen end on."""
    spot = 2 * (_across(64) + 1j * _V) - 1 - 1j
    groove = np.abs(np.sin(1.7 * np.pi * np.abs(spot) + np.angle(spot) / 2)) ** 0.6
    return _tile((0.8 + 0.32 * groove) * eased((1.04, 1.04, 0.97, 0.74), np.abs(spot)))


@cache
def matted() -> Floats:
    return _tile(eased((1.08, 0.95, 0.66), _across(16)) + 0.09 * _noise(16, (0.9, 1.6)))


@cache
def plain() -> Floats:
    return _tile(np.ones((1, 2)))


@cache
def shaded(*shades: float) -> Floats:
    """Shades that are evenly spread from the top to the bottom."""
    return _tile(eased(shades, _V) * np.ones((1, 2)))


@cache
def ribbed(ribs: int) -> Floats:
    return _tile(0.8 + 0.24 * np.abs(np.sin(np.pi * ribs * _across(8 * ribs + 1))))


@cache
def panel() -> Floats:
    """Cloth with a seam down its left edge."""
    return _tile(np.interp(_across(48), (0, 0.04, 0.1, 0.13, 0.16), (0.66, 1, 1, 0.88, 1)))


@cache
def embroidered(*bands: float) -> Floats:
    """Cloth with rows of diamonds between lines, at fractions of the way down."""
    off = np.min([np.abs(_V - band) for band in bands], axis=0) / 0.045
    diamonds = smoothstep(np.abs(off + _across(24) - 0.62), 0.24, 0.12) * (off < 0.85)
    return _tile(1 + 0.9 * np.maximum(diamonds, smoothstep(np.abs(off - 1.1), 0.16, 0.06)))


@cache
def starry() -> Floats:
    shade = np.ones((ROWS, 96))
    for x, y in ((0.5, 0.3), (0.0, 0.5), (1.0, 0.56), (0.5, 0.78)):
        spot = (_across(96) - x) * (0.15 + 0.45 * y) + 1j * (_V - y)
        point = np.abs((np.angle(1j * spot) * 5 / (2 * np.pi) + 0.5) % 1 - 0.5)
        shade += 2 * smoothstep(np.abs(spot) * (1 + 2.6 * point), 0.074, 0.066)
    return _tile(shade)


@cache
def slotted() -> Floats:
    return _tile(1 - 0.8 * (_across(16) < 0.3) * (np.abs(_V - 0.55) < 0.28))


@cache
def folded(folds: int) -> Floats:
    """Turns of cloth, each shaded by the one above it, and more so towards the right."""
    within = folds * _V % 1
    shadow = smoothstep(within, 0.4, 0) * (folds * _V > 1) + 0.4 * smoothstep(within, 0.85, 1)
    creases = 0.025 * _noise(32, (2.2, 7)) * (0.4 + _across(32))
    return _tile(1.02 - (0.12 + 0.14 * _across(32)) * shadow + creases)
