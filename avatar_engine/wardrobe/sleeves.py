"""Cutting a sleeve."""

import numpy as np

from avatar_engine.geometry.arrays import Floats, dot, mix, smoothstep
from avatar_engine.geometry.paths import travel
from avatar_engine.wardrobe.canvas import Cloth
from avatar_engine.wardrobe.cuts import Sleeve
from avatar_engine.wardrobe.form import Form
from avatar_engine.wardrobe.measures import MARGIN
from avatar_engine.wardrobe.panels import Panel, grid, lid, lining
from avatar_engine.wardrobe.tubes import DIRECTIONS, at_least


def sleeve_panels(form: Form, armhole: Floats, sleeve: Sleeve, cloth: Cloth) -> list[Panel]:
    """Returns the left sleeve, which starts as the armhole's loop and becomes a tube."""
    arm, end = form.measures.arm, sleeve.reach * form.measures.arm_length
    travelled = travel(armhole)
    knots = travelled[[0, len(armhole) // 2, -1]]
    angles = np.interp(travelled, knots, (-np.pi, 0, np.pi)) * -np.sign(arm.axes[1, 2])
    starts = dot(armhole - arm.origin, arm.axes[2])
    # Rows are closest on the curve of the shoulder.
    crowding = 1.2 + 0.2 * np.cos(angles)
    along = np.linspace(0, 1, form.steps(end / 0.042, 3) + 1)[:, None] ** crowding
    stations = starts + (end - starts) * along
    if sleeve.gathered and form.is_fine:
        cuff = np.broadcast_to([[end - 0.05], [end]], (2, len(starts)))
        stations = np.concatenate([starts + (end - 0.065 - starts) * along, cuff])
    support = arm.at(stations) + 0.003 + 0.55 * form.fit.ease
    # A little fullness on top keeps the shoulder round when the arm is lowered.
    cap = smoothstep(stations - starts, 0, 0.03) * smoothstep(stations, 0.12, 0.03)
    support += 0.004 * cap[..., None] * DIRECTIONS[:, 0].clip(0)
    support = at_least(support, np.interp(stations, (0, end), (0.05, sleeve.width)))
    if sleeve.gathered:
        on_cuff = smoothstep(stations, end - 0.065, end - 0.05)
        support = mix(support, arm.at(stations) + 0.007, on_cuff)
    points = arm.points(stations, angles, support)
    near_armhole = smoothstep(stations - starts, 0.11, -0.02)
    points += (armhole - points[0]) * (near_armhole / near_armhole[0])[..., None]
    girth = travel(points[len(points) // 2])[-1]
    panel = grid(points, cloth, (girth * angles / (2 * np.pi), end - stations), "limb")
    return [panel, lid(points[-1], -0.6 * MARGIN * arm.axes[2], lining(str(cloth.ink)), "limb")]
