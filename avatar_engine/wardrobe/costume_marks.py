"""Flat details of uniforms and costumes, on the same charts as those of `marks`."""

import numpy as np

from avatar_engine.wardrobe.canvas import (
    BRASS,
    DARK,
    WHITE,
    Canvas,
    Mark,
    box,
    circle,
    star,
)
from avatar_engine.wardrobe.measures import SHOULDER

_RED, _BLUE, _REFLECTIVE = (0.8, 0.2, 0.2), (0.17, 0.33, 0.66), (0.86, 0.88, 0.9)


def pens(canvas: Canvas) -> None:
    for across, ink in ((0.122, _BLUE), (0.137, _RED)):
        canvas.line([(across, 1.312), (across, 1.35)], ink, 0.006)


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


def reflective(canvas: Canvas) -> None:
    canvas.fill(box(0.09, 1.2, 0.135, SHOULDER), _REFLECTIVE, paired=True)
    for level in (1.04, 1.18):
        canvas.band(level, level + 0.045, _REFLECTIVE)


def insignia(canvas: Canvas) -> None:
    canvas.fill(star((0.1, 1.39), 0.024, 6), BRASS)
    canvas.dots([(0.1, 1.39)], 0.013, BRASS)
    canvas.fill(box(-0.135, 1.365, -0.07, 1.377), BRASS)


def shirt_number(canvas: Canvas) -> None:
    """An eight, since the back is painted as in a mirror."""
    for level, radius in ((1.33, 0.027), (1.27, 0.033)):
        ring = circle(radius, 24) * (1.1, 1) + np.array([0, level])
        canvas.line([*ring, ring[0]], "pattern", 0.015)
    canvas.fill(box(0.185, 0, 0.3, 1.27), "pattern", paired=True)


def emblem(canvas: Canvas) -> None:
    canvas.fill(circle(0.082, 32) + np.array([0, 1.34]), BRASS)
    canvas.fill(circle(0.07, 32) + np.array([0, 1.34]), _RED)
    canvas.fill(star((0, 1.34), 0.066), WHITE)
