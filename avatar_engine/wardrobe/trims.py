"""Raised details of tops: lapels, bands, straps and plates."""

from collections.abc import Callable

import numpy as np

from avatar_engine.geometry.arrays import LEFT, mix
from avatar_engine.wardrobe import costume_marks, marks
from avatar_engine.wardrobe.canvas import BRASS, STEEL, WHITE, Cloth
from avatar_engine.wardrobe.collars import ROBE_COLLAR, TOP_CLOTH
from avatar_engine.wardrobe.form import BACK, FRONT, SIDE, Form
from avatar_engine.wardrobe.measures import SHOULDER, WAIST
from avatar_engine.wardrobe.panels import Panel, cord, grid, pad, paired, patch, strip
from avatar_engine.wardrobe.patterns import top_print

Trim = Callable[[Form], list[Panel]]


def lapels(closes: float, width: float) -> Trim:
    """Notched lapels, which meet at the level `closes`."""
    rungs = [
        [(0.064, 1.487), (0.09, 1.46)],
        [(0.057, 1.46), (0.057 + width, 1.441)],
        [(0.03, (1.46 + closes) / 2), (0.03 + 0.75 * width, (1.441 + closes) / 2)],
        [(-0.002, closes), (0.004, closes - 0.006)],
    ]
    cloth = Cloth("top", (top_print,), 1.07)
    return lambda form: paired([patch(form, rungs, cloth, 0.009)])


def open_front(form: Form) -> list[Panel]:
    """The two edges of an unzipped jacket."""
    edge = strip([(0.062, 1.485), (0.052, 1.3), (0.052, 1.05), (0.06, 0.895)], 0.02)
    return paired([patch(form, edge, Cloth("top", tone=0.78), 0.007)])


def front_bands(closes: float) -> Trim:
    """A cardigan's edges, which meet at the level `closes`."""
    edge, cloth = strip([(0.074, 1.492), (0.009, closes)], 0.024), Cloth("top", tone=0.88)
    return lambda form: paired([patch(form, edge, cloth, 0.005)])


def epaulettes(form: Form) -> list[Panel]:
    cloth = Cloth("top", (lambda canvas: canvas.line([(0.185, 1), (0.185, 2)], BRASS, 0.012),), 0.7)
    rungs = [[(0.11, level), (0.205, level)] for level in (SHOULDER, SHOULDER - 0.02)]
    return paired([patch(form, rungs, cloth, 0.005, side) for side in (FRONT, BACK)])


def crossover(form: Form) -> list[Panel]:
    """A robe's two bands, the left over the right."""
    cloth = ROBE_COLLAR.cloth
    left = [[(0.058, 1.51), (0.09, 1.49)], [(-0.018, 1.37), (0.022, 1.36)]]
    right = np.array([left[0], [(-0.012, 1.38), (0.02, 1.355)]]) * (-1, 1)
    over = [*left, [(-0.125, WAIST), (-0.088, WAIST)]]
    return [patch(form, over, cloth, 0.007), patch(form, right, cloth, 0.004)]


def drawstrings(form: Form) -> list[Panel]:
    levels = np.linspace(1.46, 1.31, form.steps(5, 2) + 1)
    path = form.over(np.interp(levels, (1.31, 1.46), (0.036, 0.026)), levels, FRONT, 0.006)
    radii = np.where(levels > levels[-1], 0.003, 0.0015)
    return paired([cord(form, path, radii, Cloth(WHITE))])


def bib(form: Form) -> list[Panel]:
    """The front, the back and the braces of overalls."""
    front = Cloth("top", (top_print, marks.pocket(0, 1.3, 0.05, 0.09, paired=False)))
    panels = [
        patch(form, strip([(0, top), (0, 1.14), (0, WAIST - 0.03)], widths), cloth, 0.006, side)
        for side, top, widths, cloth in (
            (FRONT, 1.36, (0.19, 0.21, 0.36), front),
            (BACK, 1.22, (0.1, 0.2, 0.36), TOP_CLOTH),
        )
    ]
    button = pad(form, form.over(0.074, 1.346, FRONT, 0.011), (0.009, 0.009, 0.004), Cloth(BRASS))
    ends = [(0.074, 1.335)], [(0.03, 1.2)]
    return panels + paired([button, *shoulder_strap(form, *ends, 0.034, TOP_CLOTH, 0.009)])


def shoulder_strap(
    form: Form,
    front: list[tuple[float, float]],
    back: list[tuple[float, float]],
    width: float,
    cloth: Cloth,
    lift: float,
) -> list[Panel]:
    """Returns a strap over the left shoulder, and down through places on each side."""
    return [
        patch(form, strip([(0.118, SHOULDER), *path], width), cloth, lift, side)
        for side, path in ((FRONT, front), (BACK, back))
    ]


def pauldrons(form: Form) -> list[Panel]:
    """Three overlapping plates on each shoulder."""
    arm = form.measures.arm
    panels: list[Panel] = []
    angles = np.radians(np.linspace(-115, 115, form.steps(10, 4) + 1))
    cloth = Cloth("top", (marks.banded(BRASS, 0.007),), 0.88)
    for end, ease in ((0.04, 0.032), (0.085, 0.027), (0.13, 0.022))[: form.steps(3)]:
        stations = end - np.array([0.004, 0, 0.03, 0.07, 0.1])[:, None]
        eases = ease * np.array([0.2, 1, 1, 0.7, 0.1])[:, None, None]
        rows = arm.points(stations, angles, arm.at(stations) + eases)
        if not panels:
            rows[-1] = mix(rows[-1], form.over(0.17, SHOULDER, FRONT, 0), 0.75)
        chart = 0.08 * angles, np.array([0, 0, 0.03, 0.07, 0.1])[:, None]
        panels.append(grid(rows, cloth, chart, "limb", rows - arm.origin + 0.05 * LEFT))
    return paired(panels)


def control_box(form: Form) -> list[Panel]:
    cloth = Cloth(STEEL, (costume_marks.controls,))
    return [pad(form, form.over(0, 1.28, FRONT, 0.01), (0.08, 0.058, 0.026), cloth, 0.65)]


def girdle(form: Form, cloth: Cloth, width: float, lift: float) -> Panel:
    """Returns a band round the waist."""
    half = np.linspace(0, 1, form.steps(8, 4) + 1)[:-1]
    turn = np.concatenate([half - 2, half - 1, half, half + 1, [2]])
    across = SIDE * (np.sign(turn) * (1 - np.abs(np.abs(turn) - 1)))
    levels = WAIST - 0.012 + width / 2 * np.array([-1, -1, 1, 1])[:, None]
    points, normals = form.at(across, levels, (np.abs(turn) > 1).astype(int))
    lifts = np.array([-0.006, lift, lift, -0.006])[:, None, None]
    rows = slice(None) if form.is_fine else slice(1, 3)
    return grid((points + normals * lifts)[rows], cloth, (SIDE * turn, levels[rows]))


def sash(cloth: Cloth, width: float) -> Trim:
    return lambda form: [girdle(form, cloth, width, 0.008)]
