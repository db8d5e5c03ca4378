"""Raised details of tops: collars, hoods, lapels, straps and plates."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from avatar_engine.geometry.arrays import LEFT, Floats, mix, unit
from avatar_engine.wardrobe import marks
from avatar_engine.wardrobe.canvas import BRASS, STEEL, WHITE, Canvas, Cloth
from avatar_engine.wardrobe.form import BACK, FRONT, Form, round_neck
from avatar_engine.wardrobe.measures import NECK_AXIS, SHOULDER, WAIST
from avatar_engine.wardrobe.panels import Panel, cord, grid, pad, paired, patch, strip
from avatar_engine.wardrobe.patterns import TOP_PRINT

Trim = Callable[[Form], list[Panel]]


@dataclass(frozen=True)
class Collar:
    """Cloth that stands round the neck and falls outwards onto the shoulders.

    Each triple is for the front, the side and the back, in metres. Angles are in degrees round the
    neck, from the front.
    """

    cloth: Cloth
    height: tuple[float, float, float]
    spread: tuple[float, float, float]
    """How far from the neck its outer edge lies."""
    puff: tuple[float, float, float] = (0.002, 0.002, 0.002)
    start: float = 0
    """The angle at which its inner edge starts. Above 0, it is open in front."""
    tip: float = 0
    """The angle at which its outer edge starts."""
    gap: float = 0
    """The room that it leaves round the neck for another collar."""
    lift: float = 0.003

    def __call__(self, form: Form) -> list[Panel]:
        round_by = np.linspace(0, 1, form.steps(14, 5) + 1)
        inner, outer = (first + (180 - first) * round_by for first in (self.start, self.tip))
        height, spread, puff = (
            self._front_to_back(round_by, values)
            for values in (self.height, self.spread, self.puff)
        )
        fall = 0.5 - 0.5 * np.cos(np.linspace(0, np.pi, form.steps(3 + 90 * puff.max(), 2) + 1))
        fall = fall[:, None]
        chart = round_neck(inner + (outer - inner) * fall, self.gap + (spread - self.gap) * fall)
        surface, normals = form.at(*chart)
        # The chart is cramped beside the neck, which would kink the collar.
        for _ in range(round(2 * form.fineness - 0.7)):
            surface[:, 1:-1] = (surface[:, :-2] + 2 * surface[:, 1:-1] + surface[:, 2:]) / 4
        lifts = self.lift * fall + puff * np.sqrt(np.sin(np.pi * fall).clip(0))
        rows = surface + normals * lifts[..., None] + NECK_AXIS * (height * (1 - fall))[..., None]
        neck = form.measures.neck
        inward = unit(neck.origin + NECK_AXIS * form.measures.neck_base - surface[0])
        # It leans in with the neck, unless there is another collar in the way.
        lean = inward * height[:, None] * (0.05 if self.start and self.gap else 0.3)
        rows += lean * (1 - fall)[..., None]
        inside = surface[0] + lean + 0.007 * inward - 0.004 * normals[0]
        points = np.stack([inside, *rows, surface[-1] - 0.002 * normals[-1]])
        points[:, [-1] if self.start else [0, -1], 0] = 0
        panel = grid(points, self.cloth, facing=np.stack([inward, *normals, normals[-1]]))
        return paired([replace(panel, shadows=_shadows_of(chart))])

    def _front_to_back(self, round_by: Floats, values: tuple[float, float, float]) -> Floats:
        """Blends a triple round the neck. An open collar comes to points."""
        front, side, back = values
        rounded = np.cos(np.pi * round_by) ** 2
        ahead = (1 - 2 * round_by) ** 4 if self.start else rounded
        return side + np.where(round_by < 0.5, (front - side) * ahead, (back - side) * rounded)


def _shadows_of(chart: tuple[Floats, Floats, Floats]) -> tuple[tuple[int, Floats], ...]:
    across, level, sides = chart
    edge, first = np.stack([across[-1], level[-1]], axis=1), (across[0, 0], level[0, 0])
    corner = (across[-1].max(), SHOULDER + 0.01)
    front, back = edge[sides[-1] == FRONT], edge[sides[-1] == BACK]
    return (
        (FRONT, np.array([(first[0], corner[1]), first, *front, corner])),
        (BACK, np.array([corner, *back, (0, corner[1])])),
    )


def ribs(canvas: Canvas) -> None:
    for across in np.arange(canvas.left, canvas.right, 0.008):
        canvas.line([(across, -1), (across, 1)], 0.86, 0.002)


def shirt_collar(cloth: Cloth) -> Collar:
    return Collar(cloth, (0.012, 0.026, 0.028), (0.056, 0.02, 0.026), start=4, tip=27, lift=0.007)


TOP_CLOTH = Cloth("top", (TOP_PRINT,))
CREW_NECK = Collar(
    Cloth("top", tone=0.88), (0.003, 0.003, 0.003), (0.016, 0.016, 0.014), (0.001,) * 3
)
RIBBED_NECK = Collar(
    Cloth("top", (ribs,), 0.88), (0.009, 0.012, 0.013), (0.02, 0.016, 0.018), (0.004,) * 3
)
INNER_NECK = replace(CREW_NECK, cloth=Cloth("inner", tone=0.92), spread=(0.014, 0.008, 0.008))
SHIRT_COLLAR = shirt_collar(Cloth("top", (TOP_PRINT,), 1.06))
POLO_COLLAR = replace(shirt_collar(Cloth("top", tone=0.9)), tip=32, spread=(0.05, 0.024, 0.026))
INNER_COLLAR = replace(
    shirt_collar(Cloth("inner")), spread=(0.048, 0.004, 0.01), tip=23, lift=0.005
)
JACKET_COLLAR = Collar(
    Cloth("top", (TOP_PRINT,), 1.04),
    (0.009, 0.016, 0.02),
    (0.058, 0.034, 0.04),
    start=46,
    tip=54,
    gap=0.013,
    lift=0.007,
)
WIDE_COLLAR = replace(JACKET_COLLAR, height=(0.012, 0.03, 0.034), spread=(0.08, 0.05, 0.055))
BOMBER_COLLAR = Collar(
    Cloth("top", (ribs,), 0.78),
    (0.012, 0.03, 0.032),
    (0.04, 0.03, 0.03),
    (0.005,) * 3,
    32,
    26,
    0.01,
)
HOOD = Collar(
    Cloth("top", (TOP_PRINT,), 0.95),
    (0.004, 0.036, 0.045),
    (0.03, 0.058, 0.17),
    (0.008, 0.018, 0.042),
    gap=0.004,
)
GORGET = Collar(Cloth("top", tone=0.8), (0.016, 0.03, 0.034), (0.06, 0.04, 0.05), lift=0.007)
NECK_RING = Collar(
    Cloth(STEEL, tone=0.8), (0.018, 0.016, 0.02), (0.05,) * 3, (0.016,) * 3, gap=0.008
)
ROBE_COLLAR = Collar(
    Cloth("pattern"), (0.004, 0.012, 0.014), (0.034, 0.03, 0.03), start=58, tip=58, lift=0.006
)


def lapels(closes: float, width: float) -> Trim:
    """Notched lapels, which meet at the level `closes`."""
    rungs = [
        [(0.064, 1.487), (0.09, 1.46)],
        [(0.057, 1.46), (0.057 + width, 1.441)],
        [(0.03, (1.46 + closes) / 2), (0.03 + 0.75 * width, (1.441 + closes) / 2)],
        [(-0.002, closes), (0.004, closes - 0.006)],
    ]
    cloth = Cloth("top", (TOP_PRINT,), 1.07)
    return lambda form: paired([patch(form, rungs, cloth, 0.009)])


def open_front(form: Form) -> list[Panel]:
    """The two edges of an unzipped jacket."""
    edge = strip([(0.062, 1.485), (0.052, 1.3), (0.052, 1.05), (0.06, 0.895)], 0.02)
    return paired([patch(form, edge, Cloth("top", tone=0.78), 0.007)])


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
    front = Cloth("top", (TOP_PRINT, marks.pocket(0, 1.3, 0.05, 0.09, paired=False)))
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
    """Returns a strap over the left shoulder, and down each side of the form through some places."""
    return [
        patch(form, strip([(0.118, SHOULDER), *path], width), cloth, lift, side)
        for side, path in ((FRONT, front), (BACK, back))
    ]


def pauldrons(form: Form) -> list[Panel]:
    """Three overlapping plates on each shoulder."""
    arm, panels = form.measures.arm, []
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
    cloth = Cloth(STEEL, (marks.controls,))
    return [pad(form, form.over(0, 1.28, FRONT, 0.01), (0.08, 0.058, 0.026), cloth, 0.65)]


def girdle(form: Form, cloth: Cloth, width: float, lift: float) -> Panel:
    """Returns a band round the waist."""
    half = np.linspace(0, 1, form.steps(8, 4) + 1)[:-1]
    turn = np.concatenate([half - 2, half - 1, half, half + 1, [2]])
    across = 0.21 * (np.sign(turn) * (1 - np.abs(np.abs(turn) - 1)))
    levels = WAIST - 0.012 + width / 2 * np.array([-1, -1, 1, 1])[:, None]
    points, normals = form.at(across, levels, (np.abs(turn) > 1).astype(int))
    lifts = np.array([-0.006, lift, lift, -0.006])[:, None, None]
    return grid(points + normals * lifts, cloth, (0.21 * turn, levels))


def sash(cloth: Cloth, width: float) -> Trim:
    return lambda form: [girdle(form, cloth, width, 0.008)]
