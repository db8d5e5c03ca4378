"""Cutting a top, or a skirt, on a form."""

from collections.abc import Sequence

import numpy as np

from avatar_engine.geometry.arrays import UP, Floats
from avatar_engine.wardrobe.canvas import Canvas, Cloth, Mark
from avatar_engine.wardrobe.cuts import CLOSE_NECK, Bottom, Neckline, Top
from avatar_engine.wardrobe.form import BACK, FRONT, NECK, SIDE, Form, top_edge
from avatar_engine.wardrobe.marks import lower_half, set_in
from avatar_engine.wardrobe.measures import ARMPIT, HIP, SHOULDER, WAIST
from avatar_engine.wardrobe.panels import Panel, cord, grid, lid, lining, paired
from avatar_engine.wardrobe.patterns import bottom_print, top_print
from avatar_engine.wardrobe.sleeves import sleeve_panels

HEM_DEPTH = 0.05
"""How far up inside a hem its lid reaches."""
_FOLDS = 3
"""How many folds a full skirt has in each quarter."""


def top_panels(form: Form, top: Top, worn_over: Sequence[Panel]) -> list[Panel]:
    trims = [panel for trim in top.trims for panel in trim(form)]
    across = _columns(form, top.neckline)
    below = _rows(form, top.hem, ARMPIT)
    # Rows are closest over the shoulders, where the form curves most.
    rise = 1 - np.linspace(1, 0, form.steps(9 if top.sleeve else 12, 3) + 1)[1:] ** 1.45
    panels, edges = [], []
    for side, details in ((FRONT, top.front), (BACK, top.back)):
        yoke = ARMPIT + np.outer(rise, outline(top, across, side) - ARMPIT)
        levels = np.concatenate([np.repeat(below[:, None], len(across), axis=1), yoke])
        shadows = [
            shape for panel in (*trims, *worn_over) for on, shape in panel.shadows if on == side
        ]
        skirt = (lower_half,) if top.is_dress else ()
        painted = (*_prints(top.part), *skirt, top.edge, set_in, *details, _shaded(form, shadows))
        cloth = Cloth(top.part, painted, sharpness=1.2 if side == FRONT else 0.7)
        panel, points = _half(form, across, levels, side, cloth)
        panels.append(panel)
        edges.append(points)
    front, back = edges
    panels.append(_hem(front[0], back[0], top.part))
    armhole = np.concatenate([front[len(below) - 1 :, -1], back[len(below) - 1 : -1, -1][::-1]])
    binding = Cloth(top.part, tone=0.85)
    if top.sleeve:
        cloth = Cloth(
            top.sleeve_part, (*_prints(top.sleeve_part), *top.sleeve.marks), sharpness=0.8
        )
        panels += paired(sleeve_panels(form, armhole, top.sleeve, cloth))
    else:
        if top.neckline.strap:
            cut = across > top.neckline.width + top.neckline.strap - 1e-6
            armhole = np.concatenate([front[-1, cut][::-1], back[-1, cut][1:]])
        panels += paired([cord(form, armhole, 0.004, binding)])
    if top.neckline.width > NECK:
        neck = (across > -1e-6) & (across < top.neckline.width + 1e-6)
        path = np.concatenate([front[-1, neck], back[-1, neck][-2::-1]])
        panels.append(cord(form, np.concatenate([path[:0:-1] * (-1, 1, 1), path]), 0.0045, binding))
    return panels + trims


def skirt_panels(form: Form, skirt: Bottom, waist: float) -> list[Panel]:
    across = _columns(form, CLOSE_NECK)
    levels = np.repeat(_rows(form, skirt.hem, waist)[:, None], len(across), axis=1)
    cloth = Cloth("bottom", (bottom_print, *skirt.marks, _shaded(form, [])))
    (front, ahead), (back, behind) = (
        _half(form, across, levels, side, cloth) for side in (FRONT, BACK)
    )
    return [front, back, _hem(ahead[0], behind[0], "bottom")]


def outline(top: Top, across: Floats, side: int) -> Floats:
    """Returns the level of a top's upper edge."""
    neckline, across = top.neckline, np.abs(across)
    power = neckline.roundness
    dip = (1 - (across / neckline.width).clip(0, 1) ** power) ** (1 / power)
    edge = np.minimum(SHOULDER - neckline.depths[side] * dip, top_edge(across, side))
    if neckline.strap and not top.sleeve:
        start = neckline.width + neckline.strap
        out = ((across - start) / (SIDE - start)).clip(0, 1)
        edge = np.minimum(edge, SHOULDER - (SHOULDER - ARMPIT) * out**0.6)
    return np.asarray(edge)


def _prints(part: str) -> tuple[Mark, ...]:
    return (top_print,) if part == "top" else ()


def _columns(form: Form, neckline: Neckline) -> Floats:
    """Spaces columns closest where the neckline and the armhole turn upright."""
    neck = neckline.width * np.sin(np.linspace(0, np.pi / 2, form.steps(6, 3) + 1))
    rest = np.linspace(neckline.width, SIDE, form.steps(6, 3) + 1)[1:]
    if neckline.strap:
        start = neckline.width + neckline.strap
        cut = start + (SIDE - start) * np.linspace(0, 1, form.steps(6, 3) + 1) ** 1.8
        rest = np.concatenate([np.linspace(neckline.width, start, form.steps(2) + 1)[1:-1], cut])
    half = np.concatenate([neck, rest])
    return np.concatenate([-half[:0:-1], half])


def _rows(form: Form, low: float, high: float) -> Floats:
    """Spaces rows more widely below the hips, where cloth falls straight."""
    levels, counted = (0, 0.8, SHOULDER), (0, 12, 30)
    first, last = np.interp((low, high), levels, counted)
    rows = np.linspace(first, last, form.steps(last - first, 2) + 1)
    return np.asarray(np.interp(rows, counted, levels))


def _half(
    form: Form, across: Floats, levels: Floats, side: int, cloth: Cloth
) -> tuple[Panel, Floats]:
    points, normals = form.at(across, levels, side)
    if form.is_fine:
        fold = np.sin(_FOLDS * np.pi * across / SIDE) ** 2
        points -= normals * (fold * _fold_depth(form, levels))[..., None]
    return grid(points, cloth, (across * _widening(form, levels), levels), facing=normals), points


def _fold_depth(form: Form, levels: Floats) -> Floats:
    """Only a flared skirt that is gathered at the waist has folds. A coat has none."""
    return 0.3 * max(form.fit.flare - 0.07, 0) * (HIP - levels).clip(0) * (form.fit.taper > 0.1)


def _widening(form: Form, levels: Floats) -> Floats:
    """Returns how much wider than the chart the cloth is, so that a pattern is not stretched."""
    return np.asarray(np.interp(levels, (0, HIP, WAIST), (1.2 + 6.5 * form.fit.flare, 1.2, 1)))


def _shaded(form: Form, shadows: Sequence[Floats]) -> Mark:
    def mark(canvas: Canvas) -> None:
        if _fold_depth(form, np.array(canvas.bottom)) > 0.002:
            for across in (np.arange(_FOLDS) + 0.5) * SIDE / _FOLDS:
                fold = np.array([(across, WAIST - 0.04), (across - 0.007, 0), (across + 0.007, 0)])
                fold[:, 0] *= _widening(form, fold[:, 1])
                canvas.shadow(fold, 0.14, paired=True)
        for across, level in (shape.T for shape in shadows):
            canvas.shadow(np.stack([across * _widening(form, level), level - 0.002], axis=1), 0.28)

    return mark


def _hem(front: Floats, back: Floats, part: str) -> Panel:
    return lid(np.concatenate([front, back[-2::-1]]), HEM_DEPTH * UP, lining(part), "trunk")
