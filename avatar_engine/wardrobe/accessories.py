"""What is worn over the clothes, below the chin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from avatar_engine.geometry.arrays import FORWARD, UP, Floats, dot, smoothstep
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.wardrobe import marks
from avatar_engine.wardrobe.canvas import BRASS, STEEL, Canvas, Cloth, box
from avatar_engine.wardrobe.form import BACK, FRONT, NECK, SIDE, STEEPEST, Fit, Form, round_neck
from avatar_engine.wardrobe.garments import Top
from avatar_engine.wardrobe.measures import MIRROR, SHOULDER, WAIST
from avatar_engine.wardrobe.panels import Panel, cord, grid, lid, pad, paired, patch, strip
from avatar_engine.wardrobe.trims import Collar, girdle, shoulder_strap

Accessory = Callable[[Form, Top], list[Panel]]
_NECKWEAR = Cloth("neckwear")
_MANTLE = Collar(
    Cloth("cape"), (0.012,) * 3, (0.05, 0.1, 0.09), (0.006,) * 3, 22, 18, gap=0.016, lift=0.016
)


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


def _hung(form: Form, spread: float, ends: list[tuple[float, float]], lift: float) -> Floats:
    """Returns a path from the nape, round the left of the neck, and down through places in front."""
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
    left = _hung(form, 0.03, [(0.088, 1.415), (0.08, 1.29)], 0.017)
    right = _hung(form, 0.03, [(0.088, 1.425), (0.085, 1.36)], 0.017) * MIRROR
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


def gloves(form: Form, top: Top) -> list[Panel]:
    measures, cloth = form.measures, Cloth("gloves")
    skin, arm, wrist = measures.skin, measures.arm, measures.arm_length
    past = (dot(skin.vertices - arm.origin, arm.axes[2]) > wrist - 0.01) & measures.on_arm
    plump = Mesh(skin.vertices + 0.003 * skin.normals, skin.faces)
    hand = plump.touching(past & (skin.vertices[:, 0] > 0)).decimated(
        round(520 * form.fineness**1.4)
    )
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
    levels = np.interp(
        np.linspace(0, 1, form.steps(14, 6) + 1), (0, 0.35, 1), (SHOULDER, 1.27, 0.36)
    )
    round_by = np.linspace(-1, 1, 2 * form.steps(9, 3) + 1)
    drop = (SHOULDER - levels)[:, None]
    across = round_by * np.interp(drop, (0, 0.15), (0.16, 0.17))
    points = form.over(across, levels[:, None], BACK, 0.012)
    # It falls from the shoulder blades, in folds that deepen.
    points[..., 2] = np.minimum.accumulate(points[..., 2] + 0.06 * drop) - 0.06 * drop
    below = (drop - 0.12).clip(0)
    points[..., 0] = (
        np.sign(round_by) * np.maximum.accumulate(np.abs(points[..., 0])) + 0.12 * round_by * below
    )
    points[..., 2] -= 0.035 * below * np.cos(3 * np.pi * round_by) ** 2 * (form.fineness > 0.6)
    outside = grid(points, Cloth("cape", sharpness=0.2), facing=-FORWARD)
    inside = replace(grid(points, Cloth("cape", tone=0.7), (0, 0), facing=FORWARD), is_lining=True)
    clasp = pad(form, form.over(0.045, 1.455, FRONT, 0.02), (0.014, 0.014, 0.006), Cloth(BRASS))
    return [outside, inside, *_MANTLE(form), *paired([clasp])]


def _zip_round(canvas: Canvas) -> None:
    canvas.line([(-1, canvas.top * 0.55), (1, canvas.top * 0.55)], 0.5, 0.005)


def backpack(form: Form, top: Top) -> list[Panel]:
    back = form.over(0, np.linspace(1.05, 1.425, 7), BACK, 0)
    centre = np.array([0, back[3, 1] - 0.01, back[:, 2].min() - 0.05])
    pocket = centre - 0.06 * UP - 0.066 * FORWARD
    bags = [
        pad(
            form,
            centre,
            (0.135, 0.185, 0.075),
            Cloth("backpack", (_zip_round,), 1, 0.5),
            0.45,
            "spine",
        ),
        pad(
            form,
            pocket,
            (0.1, 0.085, 0.035),
            Cloth("backpack", (_zip_round,), 0.85, 0.5),
            0.6,
            "spine",
        ),
    ]
    paths = [(0.125, 1.3), (0.15, 1.2), (SIDE - 0.015, 1.13)], [(0.07, 1.3)]
    return bags + paired(shoulder_strap(form, *paths, 0.038, Cloth("backpack", tone=0.7), 0.013))


def apron(form: Form, top: Top) -> list[Panel]:
    form, lift = _hung_over(form, 0.05), 0.013
    cloth = Cloth("apron", (marks.pocket(0, 0.93, 0.09, 0.14, paired=False), marks.hemmed))
    front = strip([(0, 1.37), (0, 1.15), (0, WAIST), (0, 0.56)], (0.17, 0.2, 0.32, 0.3))
    ties = Cloth("apron", tone=0.88)
    halter = cord(form, _hung(form, 0.026, [(0.076, 1.36)], lift), 0.005, ties)
    sheet = patch(form, front, cloth, lift)
    return [sheet, girdle(form, ties, 0.018, lift + 0.004), *paired([halter])]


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
}
"""What each attribute's option adds."""
