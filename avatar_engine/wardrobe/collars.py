"""Collars, hoods and whatever else goes round the neck."""

from dataclasses import dataclass, replace

import numpy as np

from avatar_engine.geometry.arrays import Floats, unit
from avatar_engine.wardrobe.canvas import STEEL, Canvas, Cloth
from avatar_engine.wardrobe.form import BACK, FRONT, Form, round_neck
from avatar_engine.wardrobe.measures import NECK_AXIS, SHOULDER
from avatar_engine.wardrobe.panels import Panel, grid, paired
from avatar_engine.wardrobe.patterns import top_print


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
    lean: float = 0.3
    """How far it leans in towards the neck, for each metre of its height."""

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
        lean = inward * height[:, None] * self.lean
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


def _ribs(canvas: Canvas) -> None:
    for across in np.arange(canvas.left, canvas.right, 0.008):
        canvas.line([(across, -1), (across, 1)], 0.86, 0.002)


def _shirt_collar(cloth: Cloth) -> Collar:
    return Collar(cloth, (0.012, 0.026, 0.028), (0.056, 0.02, 0.026), start=4, tip=27, lift=0.007)


TOP_CLOTH = Cloth("top", (top_print,))
CREW_NECK = Collar(
    Cloth("top", tone=0.88), (0.003, 0.003, 0.003), (0.016, 0.016, 0.014), (0.001,) * 3
)
RIBBED_NECK = Collar(
    Cloth("top", (_ribs,), 0.88), (0.009, 0.012, 0.013), (0.02, 0.016, 0.018), (0.004,) * 3
)
ROLL_NECK = replace(
    RIBBED_NECK, height=(0.034, 0.044, 0.046), spread=(0.012, 0.01, 0.012), gap=0.003, lean=0.14
)
PADDED_NECK = Collar(TOP_CLOTH, (0.02, 0.04, 0.044), (0.036, 0.03, 0.036), (0.01,) * 3, gap=0.008)
BAND_COLLAR = Collar(
    Cloth("top", tone=0.95),
    (0.018, 0.022, 0.024),
    (0.008,) * 3,
    start=3,
    tip=2,
    gap=0.002,
    lean=0.2,
)
INNER_NECK = replace(CREW_NECK, cloth=Cloth("inner", tone=0.92), spread=(0.014, 0.008, 0.008))
SHIRT_COLLAR = _shirt_collar(Cloth("top", (top_print,), 1.06))
POLO_COLLAR = replace(_shirt_collar(Cloth("top", tone=0.9)), tip=32, spread=(0.05, 0.024, 0.026))
INNER_COLLAR = replace(
    _shirt_collar(Cloth("inner")), spread=(0.048, 0.004, 0.01), tip=23, lift=0.005
)
JACKET_COLLAR = Collar(
    Cloth("top", (top_print,), 1.04),
    (0.009, 0.016, 0.02),
    (0.058, 0.034, 0.04),
    start=46,
    tip=54,
    gap=0.013,
    lean=0.05,
    lift=0.007,
)
WIDE_COLLAR = replace(JACKET_COLLAR, height=(0.012, 0.03, 0.034), spread=(0.08, 0.05, 0.055))
BOMBER_COLLAR = Collar(
    Cloth("top", (_ribs,), 0.78),
    (0.012, 0.03, 0.032),
    (0.04, 0.03, 0.03),
    (0.005,) * 3,
    start=32,
    tip=26,
    gap=0.01,
    lean=0.05,
)
HOOD = Collar(
    Cloth("top", (top_print,), 0.95),
    (0.004, 0.036, 0.045),
    (0.03, 0.058, 0.17),
    (0.008, 0.018, 0.042),
    gap=0.004,
)
KNITTED_BAND = replace(
    RIBBED_NECK, height=(0.004,) * 3, spread=(0.03,) * 3, start=52, tip=52, gap=0.008
)
GORGET = Collar(Cloth("top", tone=0.8), (0.016, 0.03, 0.034), (0.06, 0.04, 0.05), lift=0.007)
NECK_RING = Collar(
    Cloth(STEEL, tone=0.8), (0.018, 0.016, 0.02), (0.05,) * 3, (0.016,) * 3, gap=0.008
)
ROBE_COLLAR = Collar(
    Cloth("pattern"), (0.004, 0.012, 0.014), (0.034, 0.03, 0.03), start=58, tip=58, lift=0.006
)
