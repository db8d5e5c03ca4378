"""Flat details of garments: seams, buttons, pockets and plates.

Tops and skirts are painted on the form's chart. A sleeve's Y rises from 0 at its end, a leg's is a
level, and on both X is 0 along the outer or front line.
"""

import numpy as np

from avatar_engine.wardrobe.canvas import BRASS, DARK, STEEL, WHITE, Canvas, Ink, Mark, box, star
from avatar_engine.wardrobe.form import SIDE
from avatar_engine.wardrobe.measures import ARMPIT, KNEE, SHOULDER, WAIST

SEAM = 0.68
LEG_SIDE = 0.12
"""The X of a trouser leg's outer seam."""
_RED, _BLUE, _THREAD = (0.8, 0.2, 0.2), (0.17, 0.33, 0.66), (0.8, 0.62, 0.35)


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


def pens(canvas: Canvas) -> None:
    for across, ink in ((0.122, _BLUE), (0.137, _RED)):
        canvas.line([(across, 1.312), (across, 1.35)], ink, 0.006)


def vent(canvas: Canvas) -> None:
    canvas.line([(0, 0), (0, SHOULDER)], 0.8, 0.001)
    canvas.line([(0, 0), (0, canvas.bottom + 0.16)], 0.55, 0.003)


def yoke_seam(canvas: Canvas) -> None:
    canvas.line([(0, 1.35), (0.25, 1.39)], 0.75, 0.002, paired=True)


def lower_half(print_: Mark) -> Mark:
    """The skirt of a dress, where it was given a colour or a pattern of its own."""

    def mark(canvas: Canvas) -> None:
        colour = canvas.rgb("bottom")
        if (colour != canvas.colour).any() or canvas.style["bottom_pattern"] != "plain":
            bodice = round(len(canvas.pixels) * (canvas.top - WAIST) / (canvas.top - canvas.bottom))
            kept, canvas.colour = canvas.pixels[:bodice].copy(), colour
            canvas.band(0, WAIST + 0.01, 1.0)
            print_(canvas)
            canvas.pixels[:bodice] = kept

    return mark


def breastplate(canvas: Canvas) -> None:
    canvas.shadow(box(0, 1.08, 0.1, SHOULDER), 0.1)
    canvas.line([(0, 1.08), (0, SHOULDER)], 1.45, 0.003)
    for level in np.arange(1.07, canvas.bottom, -0.055):
        edge = np.array([(0, level - 0.02), (0.12, level), (0.4, level + 0.005)])
        canvas.line(edge, 0.45, 0.004, paired=True)
        canvas.line(edge - (0, 0.005), 1.45, 0.002, paired=True)
        canvas.dots([(x, level - 0.025) for x in (-0.16, -0.08, 0.08, 0.16)], 0.004, BRASS)


def crest(canvas: Canvas) -> None:
    shield = np.array(
        [(-1, 1), (1, 1), (1, -0.1), (0.6, -0.8), (0, -1.25), (-0.6, -0.8), (-1, -0.1)]
    )
    canvas.fill(shield * 0.046 + (0, 1.31), BRASS)
    canvas.fill(shield * 0.039 + (0, 1.31), _RED)
    canvas.fill(star((0, 1.31), 0.026, 4), BRASS)


def plates(canvas: Canvas) -> None:
    for level in np.arange(canvas.bottom + 0.02, canvas.top, 0.075):
        canvas.band(level, level + 0.003, 0.45)
        canvas.band(level - 0.005, level - 0.002, 1.4)


def bellows(middle: float) -> Mark:
    """The ribs of a pressure suit's joint."""

    def mark(canvas: Canvas) -> None:
        for level in middle + 0.02 * np.arange(-2, 3):
            canvas.band(level, level + 0.006, 0.75)

    return mark


def badges(canvas: Canvas) -> None:
    canvas.dots([(-0.13, 1.39)], 0.026, _BLUE)
    canvas.fill(star((-0.13, 1.39), 0.018), WHITE)
    canvas.fill(box(0.105, 1.375, 0.17, 1.405), _RED)
    canvas.fill(box(0.105, 1.386, 0.17, 1.394), WHITE)


def controls(canvas: Canvas) -> None:
    canvas.fill(box(-0.055, 0.004, 0.055, 0.036), DARK)
    canvas.line(
        [(-0.045, 0.016), (-0.01, 0.016), (0, 0.03), (0.01, 0.012), (0.045, 0.02)], (0.4, 0.9, 0.8)
    )
    for across, ink in ((-0.04, _RED), (0, BRASS), (0.04, _BLUE)):
        canvas.dots([(across, -0.022)], 0.011, ink)


def waistband(canvas: Canvas) -> None:
    canvas.band(WAIST - 0.032, WAIST - 0.03, SEAM)


def tailored(canvas: Canvas) -> None:
    """A fly, side pockets, the outer seam and a pressed crease."""
    canvas.line([(LEG_SIDE, 0), (LEG_SIDE, WAIST)], 0.8, 0.002)
    canvas.line([(0.06, WAIST - 0.032), (LEG_SIDE - 0.005, 0.9)], 0.6, 0.003)
    canvas.shadow(box(0.002, 0, 0.004, 0.8), 0.18)


def denim(canvas: Canvas) -> None:
    """Stitching, five pockets, and paler turn-ups."""
    canvas.line([(LEG_SIDE, 0), (LEG_SIDE, WAIST)], _THREAD, 0.001)
    canvas.line([(0.02, 1.005), (0.03, 0.965), (0.06, 0.945), (LEG_SIDE, 0.94)], _THREAD, 0.001)
    back = np.array([(-1, 0), (-1, -0.8), (0, -1), (1, -0.8), (1, 0), (-1, 0)])
    canvas.line(back * (0.042, 0.115) + (0.215, 0.96), _THREAD, 0.001)
    canvas.band(0, canvas.bottom + 0.035, 1.3)
    canvas.shadow(box(-0.06, KNEE - 0.004, 0.04, KNEE), 0.1)


def laces(ink: Ink, high: float) -> Mark:
    def mark(canvas: Canvas) -> None:
        canvas.fill(box(-0.022, 0.052, 0.022, high + 0.02), 0.8)
        for level in np.arange(0.056, high, 0.009 if high < 0.1 else 0.017):
            canvas.line([(-0.02, level), (0.02, level)], ink, 0.003)

    return mark


def flashes(canvas: Canvas) -> None:
    canvas.fill([(-0.04, 0), (-0.03, 0.032), (0.03, 0.032), (0.04, 0)], WHITE)
    canvas.line([(0.06, 0.02), (0.09, 0.03), (0.13, 0.06)], WHITE, 0.006, paired=True)
    canvas.band(canvas.top - 0.008, 1, 0.7)


def toe_cap(canvas: Canvas) -> None:
    canvas.line([(0, 0.04), (0.03, 0.038), (0.045, 0)], 0.6, 0.001, paired=True)


def bound(canvas: Canvas) -> None:
    canvas.band(canvas.top - 0.1 * (canvas.top - canvas.bottom), 1, 0.7)
