"""Which skin the clothes hide. A margin of it runs on under every opening, so that no gap shows."""

import numpy as np
from scipy.spatial import KDTree

from avatar_engine.geometry.arrays import Mask, dot
from avatar_engine.wardrobe.cuts import Bottom, Shoe, Top
from avatar_engine.wardrobe.form import BACK, FRONT, NECK, SIDE, Form
from avatar_engine.wardrobe.measures import ARMPIT, HIP, MARGIN, SHOULDER, Measures
from avatar_engine.wardrobe.tops import HEM_DEPTH, outline
from avatar_engine.wardrobe.tubes import DIRECTIONS


def covered_skin(
    form: Form, top: Top, bottom: Bottom | None, shoe: Shoe | None, gloved: bool
) -> Mask:
    measures, arm = form.measures, form.measures.arm
    down_arm = dot(measures.folded - arm.origin, arm.axes[2])
    arms = down_arm < (top.sleeve.reach * measures.arm_length - MARGIN if top.sleeve else -np.inf)
    arms |= gloved & (down_arm > measures.arm_length - MARGIN)
    on_legs = measures.folded[:, 1] <= measures.height(HIP)
    rest = np.where(on_legs, _legs(measures, top, bottom, shoe), _trunk(form, top))
    return np.where(measures.on_arm, arms, rest)


def _trunk(form: Form, top: Top) -> Mask:
    measures = form.measures
    points, neck = measures.folded, measures.neck
    local = (points - neck.origin) @ neck.axes.T
    below = measures.neck_base - local[:, 2]
    beyond = (local[:, :2] @ DIRECTIONS.T - neck.at(measures.neck_base)).max(axis=1)
    covered = (below + beyond.clip(0) > MARGIN / 2) & (below > -0.01) & ~measures.on_head
    across, level = np.meshgrid(np.linspace(0, SIDE, 22), np.linspace(ARMPIT, SHOULDER, 21))
    cut_away = np.stack([level > outline(top, across, side) + 1e-6 for side in (FRONT, BACK)])
    cut_away &= top.neckline.width > NECK
    cut_away[..., -1] |= not top.sleeve
    if cut_away.any():
        chart = np.stack([form.at(across, level, side)[0] for side in (FRONT, BACK)])
        margins = np.where(across == SIDE, 1.3 * MARGIN, MARGIN / 3)
        # The further cloth stands off the skin, the further one can see under it.
        margins = margins + 2 * measures.above_skin(chart).clip(0)
        yoke = np.flatnonzero(covered & (points[:, 1] > measures.height(ARMPIT) - MARGIN))
        gaps, nearest = KDTree(chart[cut_away]).query(points[yoke])
        covered[yoke] = gaps > margins[cut_away][nearest]
    return np.asarray(covered)


def _legs(measures: Measures, top: Top, bottom: Bottom | None, shoe: Shoe | None) -> Mask:
    _, y, z = measures.folded.T
    hem, shoe_top = (bottom or top).hem, shoe.top if shoe else 0
    is_skirt = bottom is None or bottom.flare is not None
    clothed = y > measures.height(hem + MARGIN + (HEM_DEPTH if is_skirt else MARGIN / 2))
    toes = z > measures.skeleton.joint("LeftToeBase")[2] + 0.005
    shod = y < measures.height(np.where(toes, shoe_top, shoe_top - MARGIN))
    return np.asarray(clothed | shod | (shoe_top > hem))
