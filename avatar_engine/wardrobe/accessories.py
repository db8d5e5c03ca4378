"""What is worn over the clothes, below the chin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from avatar_engine.geometry.arrays import FORWARD, UP, dot
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.wardrobe import marks
from avatar_engine.wardrobe.canvas import BRASS, Canvas, Cloth, box
from avatar_engine.wardrobe.collars import Collar
from avatar_engine.wardrobe.cuts import Top
from avatar_engine.wardrobe.form import BACK, FRONT, SIDE, STEEPEST, Fit, Form
from avatar_engine.wardrobe.measures import ARMPIT, SHOULDER, WAIST
from avatar_engine.wardrobe.neckwear import bow_tie, halter, necklace, scarf, stethoscope, tie
from avatar_engine.wardrobe.panels import Panel, cord, grid, lid, pad, paired, patch, strip
from avatar_engine.wardrobe.trims import girdle, shoulder_strap

Accessory = Callable[[Form, Top], list[Panel]]
_FEATHERS, _WING_SPAN = 8, 0.5
_MANTLE = Collar(
    Cloth("cape"), (0.012,) * 3, (0.05, 0.1, 0.09), (0.006,) * 3, 22, 18, gap=0.016, lift=0.016
)


def gloves(form: Form, top: Top) -> list[Panel]:
    measures, cloth = form.measures, Cloth("gloves")
    skin, arm, wrist = measures.skin, measures.arm, measures.arm_length
    past = (dot(skin.vertices - arm.origin, arm.axes[2]) > wrist - 0.01) & measures.on_arm
    plump = Mesh(skin.vertices + 0.003 * skin.normals, skin.faces)
    hand = plump.touching(past & (skin.vertices[:, 0] > 0))
    hand = hand.decimated(max(70, round(520 * form.fineness**1.4)))
    stations = wrist + np.array([[0.012], [-0.015], [-0.055]])
    angles = np.linspace(0, 2 * np.pi, form.steps(12, 6) + 1)
    eases = np.array([0.004, 0.011, 0.016])[:, None, None]
    cuff = arm.points(stations, angles, arm.at(stations) + eases)
    return paired(
        [
            Panel(hand, np.zeros((len(hand.vertices), 2)), cloth, "skin"),
            grid(cuff, cloth, (0, 0), "limb"),
            lid(cuff[-1], 0.01 * arm.axes[2], cloth, "limb"),
        ]
    )


def _buckle(canvas: Canvas) -> None:
    canvas.fill(box(-0.015, -0.012, 0.015, 0.012), "belt")
    canvas.line([(-0.016, 0), (0.004, 0)], BRASS, 0.004)


def belt(form: Form, top: Top) -> list[Panel]:
    if form.fit.tucked:
        form = Form(form.measures, Fit(0.009, STEEPEST), form.fineness)
    centre = form.over(0, WAIST - 0.012, FRONT, 0.012)
    buckle = pad(form, centre, (0.026, 0.023, 0.005), Cloth(BRASS, (_buckle,)), 0.75)
    return [girdle(form, Cloth("belt"), 0.04, 0.011), buckle]


def _hung_over(form: Form, flare: float) -> Form:
    """Returns a form for what falls straight down outside the top, and any skirt."""
    fit = Fit(max(form.fit.ease, 0.012), min(form.fit.taper, 0.14), max(form.fit.flare, flare))
    return Form(form.measures, fit, form.fineness)


def cape(form: Form, top: Top) -> list[Panel]:
    form = _hung_over(form, 0.08)
    rows = np.linspace(0, 1, form.steps(14, 6) + 1)
    levels = np.interp(rows, (0, 0.35, 1), (SHOULDER, ARMPIT, 0.36))
    round_by = np.linspace(-1, 1, 2 * form.steps(9, 3) + 1)
    drop = (SHOULDER - levels)[:, None]
    points = form.over(0.165 * round_by, levels[:, None], BACK, 0.012)
    # It falls from the shoulder blades, in folds that deepen.
    points[..., 2] = np.minimum.accumulate(points[..., 2] + 0.06 * drop) - 0.06 * drop
    below = (drop - 0.12).clip(0)
    widest = np.maximum.accumulate(np.abs(points[..., 0]))
    points[..., 0] = np.sign(round_by) * widest + 0.12 * round_by * below
    points[..., 2] -= 0.035 * below * np.cos(3 * np.pi * round_by) ** 2 * form.is_fine
    outside = grid(points, Cloth("cape"), facing=-FORWARD)
    inside = replace(grid(points, Cloth("cape", tone=0.7), (0, 0), facing=FORWARD), is_lining=True)
    clasp = pad(form, form.over(0.045, 1.455, FRONT, 0.02), (0.014, 0.014, 0.006), Cloth(BRASS))
    return [outside, inside, *_MANTLE(form), *paired([clasp])]


def _zip_round(canvas: Canvas) -> None:
    canvas.line([(-1, canvas.top * 0.55), (1, canvas.top * 0.55)], 0.5, 0.005)


def backpack(form: Form, top: Top) -> list[Panel]:
    back = form.over(0, np.linspace(1.05, 1.425, 7), BACK, 0)
    centre = np.array([0, back[3, 1] - 0.01, back[:, 2].min() - 0.05])
    pocket = centre - 0.06 * UP - 0.066 * FORWARD
    cloth = Cloth("backpack", (_zip_round,), sharpness=0.5)
    bags = [
        pad(form, centre, (0.135, 0.185, 0.075), cloth, 0.45, "spine"),
        pad(form, pocket, (0.1, 0.085, 0.035), replace(cloth, tone=0.85), 0.6, "spine"),
    ]
    paths = [(0.125, 1.3), (0.15, 1.2), (SIDE - 0.015, 1.13)], [(0.07, 1.3)]
    return bags + paired(shoulder_strap(form, *paths, 0.038, Cloth("backpack", tone=0.7), 0.013))


def apron(form: Form, top: Top) -> list[Panel]:
    form, lift = _hung_over(form, 0.05), 0.013
    cloth = Cloth("apron", (marks.pocket(0, 0.93, 0.09, 0.14, paired=False), marks.hemmed))
    front = strip([(0, 1.37), (0, 1.15), (0, WAIST), (0, 0.56)], (0.17, 0.2, 0.32, 0.3))
    ties = Cloth("apron", tone=0.88)
    loop = cord(form, halter(form, 0.026, [(0.076, 1.36)], lift), 0.005, ties)
    sheet = patch(form, front, cloth, lift)
    return [sheet, girdle(form, ties, 0.018, lift + 0.004), *paired([loop])]


def _feathers(canvas: Canvas) -> None:
    for quill in np.linspace(0, _WING_SPAN, _FEATHERS + 1):
        canvas.line([(quill, 0.17), (quill, 1)], 0.76, 0.002)
        for level, shift in ((0.15, 0), (0.08, 0.5)):
            turn = np.linspace(0, np.pi, 7)
            across = quill + (shift + np.cos(turn) / 2) * _WING_SPAN / _FEATHERS
            canvas.line(np.stack([across, level + 0.03 * np.sin(turn)], axis=1), 0.76, 0.002)


def wings(form: Form, top: Top) -> list[Panel]:
    """Feathers fan from a leading edge that arches up from between the shoulder blades."""
    out = np.linspace(0, 1, _FEATHERS * form.steps(3) + 1)
    edge = np.stack([0.04 + 0.36 * out, 0.34 * np.sin(1.9 * out), -0.01 - 0.14 * out], axis=1)
    angles = np.radians(-85 + 85 * out**1.3)
    quills = np.stack([np.cos(angles), np.sin(angles), -0.2 * np.ones_like(out)], axis=1)
    scallops = np.sqrt(np.abs(np.sin(_FEATHERS * np.pi * out)))
    reach = (0.3 + 0.2 * np.sin(2.4 * out)) * (0.87 + 0.13 * scallops)
    along = np.linspace(0, 1, form.steps(3, 2) + 1)[:, None]
    points = form.over(0, 1.3, BACK, 0) + edge + (along * reach)[..., None] * quills
    thickness = 0.018 * np.sin(np.pi * along**0.6) * np.sin(np.pi * out).clip(0) ** 0.5
    swell = thickness[..., None] * FORWARD
    cloth, chart = Cloth("wings", (_feathers,), sharpness=0.7), (_WING_SPAN * out, 0.4 * along)
    ahead, behind = (
        grid(points + way * swell, cloth, chart, "spine", way * FORWARD) for way in (1, -1)
    )
    return paired([ahead, replace(behind, is_lining=True)])


ACCESSORIES: dict[tuple[str, str], Accessory] = {
    ("neckwear", "scarf"): scarf,
    ("neckwear", "tie"): tie,
    ("neckwear", "bow_tie"): bow_tie,
    ("neckwear", "necklace"): necklace,
    ("neckwear", "stethoscope"): stethoscope,
    ("gloves", "yes"): gloves,
    ("belt", "yes"): belt,
    ("cape", "yes"): cape,
    ("backpack", "yes"): backpack,
    ("apron", "yes"): apron,
    ("wings", "yes"): wings,
}
"""What each attribute's option adds."""
