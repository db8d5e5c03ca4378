"""Prints and weaves, which cover a whole canvas in the style's `pattern` colour."""

from collections.abc import Callable

import cv2
import numpy as np

from avatar_engine.figure.palette import MATCHED_TOPS
from avatar_engine.geometry.arrays import Floats, mix
from avatar_engine.wardrobe.canvas import Canvas, box, circle, star, toned

_POLLEN, _LEAF = (0.95, 0.76, 0.25), (0.33, 0.55, 0.34)


def _repeats(low: float, high: float, step: float) -> Floats:
    """Returns multiples of `step` over a range, so that a pattern runs on across panels."""
    return step * np.arange(np.floor(low / step) - 1, high / step + 1)


def _lattice(canvas: Canvas, step: float) -> Floats:
    x, y = np.meshgrid(
        _repeats(canvas.left, canvas.right, step), _repeats(canvas.bottom, canvas.top, step)
    )
    return np.stack([x.ravel(), y.ravel()], axis=1)


def _staggered(canvas: Canvas, step: float) -> Floats:
    return np.concatenate([_lattice(canvas, step), _lattice(canvas, step) + step / 2])


def _bars(canvas: Canvas, step: float, width: float, ink: Floats, upright: bool) -> None:
    low, high = (canvas.left, canvas.right) if upright else (canvas.bottom, canvas.top)
    centres = np.outer(_repeats(low, high, step), (1, 0))
    bar, order = box(-width / 2, -2, width / 2, 2), slice(None, None, 1 if upright else -1)
    canvas.stamp(bar[:, order], centres[:, order], ink)


def _checks(canvas: Canvas, ink: Floats) -> None:
    for upright in (True, False):
        _bars(canvas, 0.06, 0.026, mix(canvas.colour, ink, 0.35), upright)
    canvas.stamp(
        box(-0.013, -0.013, 0.013, 0.013), _lattice(canvas, 0.06), mix(canvas.colour, ink, 0.75)
    )


def _floral(canvas: Canvas, ink: Floats) -> None:
    centres = _staggered(canvas, 0.105)
    centres += 0.009 * np.sin(centres[:, ::-1] * 91 + centres * 37)
    leaf = circle(1.0) @ np.array([[0.009, 0.008], [-0.003, 0.004]])
    for offset in ((0.021, 0.016), (-0.021, -0.015)):
        canvas.stamp(leaf, centres + offset, _LEAF)
    for petal in circle(0.011, 5):
        canvas.dots(centres + petal, 0.007, ink)
    canvas.dots(centres, 0.005, _POLLEN)


def _camouflage(canvas: Canvas, ink: Floats) -> None:
    random, (rows, columns, _) = np.random.default_rng(0), canvas.pixels.shape
    cells = (
        int((canvas.top - canvas.bottom) / 0.03) + 2,
        int((canvas.right - canvas.left) / 0.045) + 2,
    )
    for colour in (mix(canvas.colour, ink, 0.35), canvas.colour * 0.7, toned(canvas.colour, 0.4)):
        noise = random.random(cells, np.float32)
        blots = cv2.resize(noise, (columns, rows), interpolation=cv2.INTER_CUBIC) > 0.66
        canvas.pixels[blots] = 255 * colour


PATTERNS: dict[str, Callable[[Canvas, Floats], None]] = {
    "plain": lambda canvas, ink: None,
    "stripes": lambda canvas, ink: _bars(canvas, 0.046, 0.019, ink, upright=False),
    "pinstripes": lambda canvas, ink: _bars(
        canvas, 0.021, 0.001, mix(canvas.colour, ink, 0.55), upright=True
    ),
    "checks": _checks,
    "dots": lambda canvas, ink: canvas.dots(_staggered(canvas, 0.06), 0.008, ink),
    "floral": _floral,
    "stars": lambda canvas, ink: canvas.stamp(star(0, 0.018), _staggered(canvas, 0.105), ink),
    "camouflage": _camouflage,
}


def top_print(canvas: Canvas) -> None:
    PATTERNS[canvas.style["top_pattern"]](canvas, canvas.rgb("pattern"))


def bottom_print(canvas: Canvas) -> None:
    """Paints the bottom's pattern. Trousers cut from a suit's own cloth have the suit's."""
    style, pattern = canvas.style, canvas.style["bottom_pattern"]
    matched = style["top"] in MATCHED_TOPS and style.colours["top"] == style.colours["bottom"]
    if pattern == "plain" and matched and style["bottom"] == "trousers":
        pattern = style["top_pattern"]
    PATTERNS[pattern](canvas, canvas.rgb("pattern"))
