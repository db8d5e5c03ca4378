"""Flat details of tops: seams, buttons and pockets.

Tops are painted on the form's chart. A sleeve's Y rises from 0 at its end, and its X is 0
along the top of the arm.
"""

import numpy as np

from avatar_engine.wardrobe.canvas import STEEL, WHITE, Canvas, Ink, Mark, box
from avatar_engine.wardrobe.form import SIDE
from avatar_engine.wardrobe.measures import ARMPIT, SHOULDER, WAIST
from avatar_engine.wardrobe.patterns import bottom_print

SEAM = 0.68


def hemmed(canvas: Canvas) -> None:
    canvas.band(canvas.bottom + 0.022, canvas.bottom + 0.023, 0.82)


def set_in(canvas: Canvas) -> None:
    """The seam round the armhole, and the shade under the arm."""
    canvas.shadow(box(SIDE - 0.002, ARMPIT, SIDE + 0.01, SHOULDER), 0.3, paired=True)
    for reach, depth in ((1, 0.04), (0.7, 0.08), (0.4, 0.12)):
        under = np.array([(0, 0.07), (-0.045, 0), (0, -0.16)]) * reach + (SIDE, ARMPIT)
        canvas.shadow(under, depth, paired=True)


def ribbed(canvas: Canvas) -> None:
    top = canvas.bottom + 0.05
    canvas.band(0, top, 0.88)
    ribs = np.outer(np.arange(canvas.left, canvas.right, 0.011), (1, 0))
    canvas.stamp(box(0, 0, 0.002, top), ribs, 0.76)
    canvas.shadow(box(-1, top - 0.004, 1, top + 0.002), 0.2)


def banded(ink: Ink, width: float = 0.03, above: float = 0.0) -> Mark:
    """A band of colour round the hem or the cuff."""
    return lambda canvas: canvas.band(
        canvas.bottom + above - 0.003, canvas.bottom + above + width, ink
    )


def cuffed(canvas: Canvas) -> None:
    canvas.band(0.05, 0.052, SEAM)
    canvas.dots([(0.02, 0.025)], 0.005, WHITE)


def cables(canvas: Canvas) -> None:
    """Knitted cables, on a sweater that has no other pattern."""
    levels = np.arange(canvas.bottom + 0.056, SHOULDER, 0.004)
    for across in (0.0, 0.08) if canvas.style["top_pattern"] == "plain" else ():
        for sign in (1, -1):
            strand = np.stack([across + sign * 0.009 * np.sin(levels * 90), levels], axis=1)
            canvas.line(strand, 0.87, 0.008, paired=True)
            canvas.line(strand, 1.03, 0.004, paired=True)
            canvas.line([(across + sign * 0.022, y) for y in levels[[0, -1]]], 0.9, 0.002, True)


def buttons(high: float, low: float, count: int, radius: float, ink: Ink, *across: float) -> Mark:
    def mark(canvas: Canvas) -> None:
        centres = np.array([(x, y) for x in across or [0] for y in np.linspace(high, low, count)])
        canvas.dots(centres - (0, 0.001), radius + 0.0012, 0.55)
        canvas.dots(centres, radius, ink)

    return mark


def placket(low: float, width: float = 0.014) -> Mark:
    def mark(canvas: Canvas) -> None:
        canvas.fill(box(-width, low, width, SHOULDER), 1.04)
        canvas.line(box(-width, low, width, SHOULDER), 0.78, 0.001)

    return mark


def zipped(canvas: Canvas) -> None:
    canvas.line([(0, 0), (0, SHOULDER)], 0.6, 0.008)
    canvas.line([(0, 0), (0, SHOULDER)], STEEL, 0.002)


def opening(low: float, parting: float = 0.0) -> Mark:
    """The V of shirt that shows down to `low`, and the edge of the front below it."""

    def mark(canvas: Canvas) -> None:
        edge = [(0.07, SHOULDER), (0.066, 1.48), (parting, low), (parting, 0)]
        canvas.fill(
            [
                (-0.001, SHOULDER),
                *edge[: 4 if parting else 3],
                (-0.001, edge[3 if parting else 2][1]),
            ],
            "inner",
            paired=True,
        )
        if not parting:
            canvas.line([(0, low), (-0.016, low - 0.03), (-0.016, 0)], 0.55, 0.003)

    return mark


def shirt_front(canvas: Canvas) -> None:
    """The buttons of the shirt under a jacket."""
    canvas.shadow(box(0.011, 1.27, 0.012, SHOULDER), 0.2, paired=True)
    canvas.dots([(0, level) for level in (1.44, 1.365, 1.29)], 0.0035, STEEL)


def pocket(across: float, level: float, half: float, depth: float, paired: bool = True) -> Mark:
    """A patch pocket, by the middle of its mouth."""

    def mark(canvas: Canvas) -> None:
        shape = np.array([(-1, 0), (-1, -0.85), (0, -1), (1, -0.85), (1, 0), (-1, 0)])
        canvas.line(shape * (half, depth) + (across, level), SEAM, 0.002, paired)
        mouth = [(across - half, level - 0.014), (across + half, level - 0.014)]
        canvas.line(mouth, 0.8, 0.001, paired)

    return mark


def flaps(level: float) -> Mark:
    def mark(canvas: Canvas) -> None:
        flap = box(0.085, level - 0.036, 0.195, level)
        canvas.fill(flap, 0.93, paired=True)
        canvas.line(flap, 0.6, 0.002, paired=True)
        canvas.shadow(box(0.085, level - 0.044, 0.195, level - 0.036), 0.25, paired=True)

    return mark


def slit_pockets(canvas: Canvas) -> None:
    canvas.line([(0.12, 1.08), (0.155, 0.985)], 0.55, 0.007, paired=True)


def pouch(canvas: Canvas) -> None:
    corners = [(0, 1.09), (0.085, 1.09), (0.1, 1.03), (0.145, 0.99), (0.145, 0.925), (0, 0.925)]
    canvas.line(corners, SEAM, 0.003, paired=True)
    canvas.line(corners[1:4], 0.55, 0.006, paired=True)


def handkerchief(canvas: Canvas) -> None:
    canvas.fill(
        [(0.112, 1.332), (0.128, 1.357), (0.14, 1.344), (0.15, 1.354), (0.162, 1.336)], "inner"
    )
    canvas.line([(0.105, 1.33), (0.17, 1.336)], 0.6, 0.004)


def vent(canvas: Canvas) -> None:
    canvas.line([(0, 0), (0, SHOULDER)], 0.8, 0.001)
    canvas.line([(0, 0), (0, canvas.bottom + 0.16)], 0.55, 0.003)


def yoke_seam(canvas: Canvas) -> None:
    canvas.line([(0, 1.35), (0.25, 1.39)], 0.75, 0.002, paired=True)


def quilted(canvas: Canvas) -> None:
    for level in np.arange(canvas.bottom + 0.05, canvas.top, 0.075):
        canvas.band(level, level + 0.002, 0.6)
        canvas.shadow(box(-1, level - 0.004, 1, level + 0.024), 0.09)
        canvas.shadow(box(-1, level - 0.001, 1, level + 0.009), 0.24)


def embroidered(canvas: Canvas) -> None:
    """A slit at the throat, in a stitched panel."""
    panel = [(0.03, SHOULDER), (0.03, 1.32), (0, 1.29)]
    canvas.line(panel, "pattern", 0.004, paired=True)
    canvas.dots(
        [(x, y) for x in (-0.016, 0.016) for y in np.arange(1.33, 1.5, 0.02)], 0.004, "pattern"
    )
    canvas.line([(0, SHOULDER), (0, 1.34)], 0.5, 0.003)


def lower_half(canvas: Canvas) -> None:
    """The skirt of a dress, where it was given a colour or a pattern of its own."""
    style, colour = canvas.style, canvas.rgb("bottom")
    is_own_skirt = style["bottom"].endswith("skirt")
    if is_own_skirt and ((colour != canvas.colour).any() or style["bottom_pattern"] != "plain"):
        bodice = round(len(canvas.pixels) * (canvas.top - WAIST) / (canvas.top - canvas.bottom))
        kept, canvas.colour = canvas.pixels[:bodice].copy(), colour
        canvas.band(0, WAIST + 0.01, 1.0)
        bottom_print(canvas)
        canvas.pixels[:bodice] = kept
