"""Flat details of trousers, skirts and shoes.

On each, Y is a level, and X is 0 along the front.
"""

import numpy as np

from avatar_engine.wardrobe.canvas import WHITE, Canvas, Ink, Mark, box
from avatar_engine.wardrobe.marks import SEAM
from avatar_engine.wardrobe.measures import KNEE, WAIST

_THREAD = (0.8, 0.62, 0.35)
LEG_SIDE = 0.12
"""The X of a trouser leg's outer seam."""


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
