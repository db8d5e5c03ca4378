"""What is worn round the neck, over a top."""

from dataclasses import replace

import numpy as np

from avatar_engine.geometry.arrays import FORWARD, UP, Floats, smoothstep
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.wardrobe import marks
from avatar_engine.wardrobe.canvas import STEEL, Canvas, Cloth
from avatar_engine.wardrobe.collars import Collar
from avatar_engine.wardrobe.cuts import Top
from avatar_engine.wardrobe.form import FRONT, NECK, Form, round_neck
from avatar_engine.wardrobe.measures import MIRROR
from avatar_engine.wardrobe.panels import Panel, cord, pad, paired, patch, strip

_NECKWEAR = Cloth("neckwear")


def _scarf_stripes(canvas: Canvas) -> None:
    for above in (0.03, 0.06):
        marks.banded(1.55, 0.01, above)(canvas)
    for across in np.arange(canvas.left, canvas.right, 0.009):
        canvas.line([(across, 0), (across, canvas.bottom + 0.018)], 0.6, 0.002)


def _wound(canvas: Canvas) -> None:
    for level in np.arange(0.03, canvas.top, 0.028):
        canvas.line([(canvas.left, level + 0.012), (canvas.right, level - 0.012)], 0.76, 0.003)


def scarf(form: Form, top: Top) -> list[Panel]:
    cloth = Cloth("neckwear", (_wound,))
    loop = Collar(
        cloth, (0.016, 0.04, 0.042), (0.085, 0.046, 0.055), (0.024, 0.02, 0.02), lift=0.012
    )
    tails = [
        patch(form, strip(path, 0.075), Cloth("neckwear", (_scarf_stripes,), tone), lift)
        for path, lift, tone in (
            ([(0.04, 1.435), (0.062, 1.25), (0.062, 1.15)], 0.022, 1.0),
            ([(0.0, 1.435), (-0.012, 1.23)], 0.014, 0.85),
        )
    ]
    return loop(form) + tails


def _tie_stripes(canvas: Canvas) -> None:
    for level in np.arange(1, 1.475, 0.032):
        canvas.line([(-0.05, level), (0.05, level + 0.06)], 1.3, 0.003)


def tie(form: Form, top: Top) -> list[Panel]:
    end = top.closes
    blade = strip(
        [(0, 1.455), (0, max(1.27, end + 0.05)), (0, end + 0.035), (0, end)],
        (0.016, 0.04, 0.046, 0.002),
    )
    if end > Top.closes:
        blade[2, :, 0] *= 0.5
    knot = pad(form, np.zeros(3), (0.013, 0.016, 0.008), replace(_NECKWEAR, tone=0.88), 0.45)
    x, y, z = knot.mesh.vertices.T
    tapered = np.stack([x * (1 + 22 * y), y, z - 0.4 * y], axis=1)
    knot = replace(knot, mesh=Mesh(form.over(0, 1.463, FRONT, 0.007) + tapered, knot.mesh.faces))
    return [patch(form, blade, Cloth("neckwear", (_tie_stripes,)), 0.005), knot]


def bow_tie(form: Form, top: Top) -> list[Panel]:
    centre = form.over(0, 1.466, FRONT, 0.017)
    wing = pad(form, np.zeros(3), (0.025, 0.022, 0.007), _NECKWEAR, 0.55)
    x, y, z = wing.mesh.vertices.T
    pinched = np.stack([x + 0.027, y * (0.62 + 16 * x), z - 0.22 * (x + 0.027)], axis=1)
    wing = replace(wing, mesh=Mesh(centre + pinched, wing.mesh.faces))
    return [*paired([wing]), pad(form, centre, (0.008, 0.01, 0.01), replace(_NECKWEAR, tone=0.8))]


def halter(form: Form, spread: float, ends: list[tuple[float, float]], lift: float) -> Floats:
    """Returns a path from the nape, round the left of the neck, and through places in front."""
    behind = round_neck(np.linspace(180, 75, form.steps(6, 3)), spread)
    places = np.array([(behind[0][-1], behind[1][-1]), *ends])
    steps = np.linspace(0, len(ends), form.steps(3 * len(ends), len(ends)) + 1)[1:]
    across, level = (np.interp(steps, np.arange(len(places)), axis) for axis in places.T)
    return np.concatenate([form.over(*behind, lift), form.over(across, level, FRONT, lift)])


def necklace(form: Form, top: Top) -> list[Panel]:
    spread, drop, lift = (0.004, 0.026, 0) if top.neckline.width > NECK else (0.022, 0.06, 0.009)
    degrees = 180 * np.linspace(1, 0, form.steps(12, 4) + 1) ** 1.4
    path = form.over(*round_neck(degrees, spread + drop * smoothstep(degrees, 70, -10)), lift)
    pendant = pad(form, path[-1] + 0.008 * FORWARD - 0.009 * UP, (0.007, 0.011, 0.004), _NECKWEAR)
    return [*paired([cord(form, path, 0.0017, _NECKWEAR)]), pendant]


def stethoscope(form: Form, top: Top) -> list[Panel]:
    left = halter(form, 0.03, [(0.088, 1.415), (0.08, 1.29)], 0.017)
    right = halter(form, 0.03, [(0.088, 1.425), (0.085, 1.36)], 0.017) * MIRROR
    steel = Cloth(STEEL)
    fork = np.array([(0, 0), (0.016, -0.02), (0.022, -0.06), (0.008, -0.1)])
    earpieces = (
        cord(
            form,
            form.over(-0.085 + sign * fork[:, 0], 1.36 + fork[:, 1], FRONT, 0.017),
            0.003,
            steel,
        )
        for sign in (1, -1)
    )
    tube = cord(form, np.concatenate([right[:0:-1], left]), 0.005, _NECKWEAR)
    return [tube, *earpieces, pad(form, left[-1] - 0.012 * UP, (0.019, 0.019, 0.008), steel)]
