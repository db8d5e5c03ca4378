"""Shoes: rings stacked from the sole up, each round all of the foot that is above it."""

import numpy as np
from scipy import ndimage

from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, smoothstep
from avatar_engine.wardrobe.canvas import Cloth
from avatar_engine.wardrobe.cuts import Shoe
from avatar_engine.wardrobe.form import Form
from avatar_engine.wardrobe.measures import ANKLE
from avatar_engine.wardrobe.panels import Panel, grid, lid, lining, paired
from avatar_engine.wardrobe.tubes import DIRECTIONS, Tube, at_least

_ROUND_SHOE = 0.05
"""An upper is painted with its X this many metres to the radian, from the toe."""


def shoe_panels(form: Form, shoe: Shoe) -> list[Panel]:
    foot = form.measures.foot
    angles = np.linspace(-np.pi, np.pi, 2 * form.steps(9, 4) + 1)
    tread = 0.008 if shoe.top else 0.0
    heights = tread - shoe.thickness * np.array([1, 0.8, 0] if form.is_fine else [1, 0])
    welts = np.where(heights > heights[0], 0.003, 0)[:, None, None]
    sole = foot.points(heights[:, None], angles, _last(form, shoe, np.zeros((1, 1))) + welts)
    panels = [
        grid(sole, shoe.sole, follows="limb"),
        lid(sole[0], 1e-3 * UP, shoe.sole, "limb"),
        lid(sole[-1], -1e-3 * UP, shoe.sole, "limb"),
    ]
    return paired(panels + (_upper(form, shoe, angles) if shoe.top else _straps(form)))


def _last(form: Form, shoe: Shoe, levels: Floats) -> Floats:
    """Returns the shoe's sections. They are of the foot a little lower, to leave room above it."""
    measures, foot = form.measures, form.measures.foot
    above = np.maximum.accumulate(foot.support[::-1])[::-1]
    above = np.maximum(above, ndimage.gaussian_filter(above, (1, 1.5), mode=("nearest", "wrap")))
    heights = measures.height(levels)
    support = Tube(foot.origin, foot.axes, foot.stations, above).at(heights - 1.5 * shoe.ease)
    shaft = at_least(measures.leg.at(heights), 0.036)
    support = np.where(levels[..., None] > ANKLE + 0.035, shaft, support)
    toe = DIRECTIONS[:, 0].clip(0) ** 6 * smoothstep(levels, 0.045, 0.01)[..., None]
    return np.asarray(support + shoe.ease + 0.001 + form.sag + shoe.point * toe)


def _upper(form: Form, shoe: Shoe, angles: Floats) -> list[Panel]:
    low = np.linspace(0.006, min(shoe.top, 0.1), form.steps(min(shoe.top, 0.1) / 0.014, 2) + 1)
    shaft = np.linspace(0.1, shoe.top, form.steps(16 * (shoe.top - 0.06)) + 1)
    levels = np.concatenate([low, shaft[shaft > 0.1]])[:, None]
    points = form.measures.foot.points(
        form.measures.height(levels), angles, _last(form, shoe, levels)
    )
    cloth = Cloth("shoes", shoe.marks)
    upper = grid(points, cloth, (_ROUND_SHOE * angles, levels), "limb")
    return [upper, lid(points[-1], -0.006 * UP, lining("shoes"), "limb")]


def _straps(form: Form) -> list[Panel]:
    measures, cloth = form.measures, Cloth("shoes")
    ankle, ball = (measures.skeleton.joint(f"Left{bone}") for bone in ("Foot", "ToeBase"))
    edges = measures.foot_edges[(measures.foot_edges[..., 1] < ankle[1] + 0.01).all(axis=1)]
    along = Tube.around(edges, (0, 0, 0), (UP, LEFT, FORWARD), np.linspace(ankle[2], ball[2], 12))
    angles = np.linspace(-np.pi, np.pi, form.steps(12, 6) + 1)
    across, lifts = np.array([[-1], [-1], [1], [1]]), np.array([-2, 4, 4, -2])[:, None, None] / 1000
    if not form.is_fine:
        across, lifts = across[1:3], lifts[1:3] + form.sag
    straps = (
        (along, ball[2] - 0.012 + 0.012 * across),
        (along, 0.55 * ankle[2] + 0.45 * ball[2] + 0.009 * across),
        (measures.foot, ankle[1] + 0.012 + 0.007 * across),
    )
    return [
        grid(tube.points(stations, angles, tube.at(stations) + lifts), cloth, follows="limb")
        for tube, stations in straps
    ]
