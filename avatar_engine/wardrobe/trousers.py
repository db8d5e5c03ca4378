"""Cutting trousers: two tubes, which widen into the halves of the hips."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from avatar_engine.geometry.arrays import UP, mix, smoothstep
from avatar_engine.wardrobe.canvas import Canvas, Cloth, box
from avatar_engine.wardrobe.cuts import Bottom
from avatar_engine.wardrobe.form import Form, hanging
from avatar_engine.wardrobe.leg_marks import LEG_SIDE
from avatar_engine.wardrobe.measures import HIP, LEVELS, MARGIN
from avatar_engine.wardrobe.panels import Panel, grid, lid, lining, paired
from avatar_engine.wardrobe.patterns import bottom_print
from avatar_engine.wardrobe.tubes import at_least, interpolated


def trouser_panels(form: Form, trousers: Bottom, waist: float, boot_top: float) -> list[Panel]:
    """Returns trousers from the level `waist` down, tucked into any boots that reach them."""
    measures, leg = form.measures, form.measures.leg
    hem = max(trousers.hem, boot_top - 0.03) if boot_top > 0.15 else trousers.hem
    levels = np.linspace(hem, waist, form.steps((waist - hem) / 0.042, 3) + 1)
    heights = measures.height(levels)
    ease = trousers.ease + form.sag
    own = leg.at(heights) + ease
    if trousers.width:
        # Loose cloth spans the hollows behind the knee and under the calf.
        spanned = ndimage.gaussian_filter1d(leg.support, 5, axis=0, mode="nearest")
        spanned = ndimage.gaussian_filter1d(
            np.maximum(leg.support, spanned), 2, axis=0, mode="nearest"
        )
        own = interpolated(levels, LEVELS, spanned) + ease
        own = at_least(own, np.interp(levels, (trousers.hem, 0.75), (trousers.width, 0.082)))
    if hem > trousers.hem:
        own = mix(
            leg.at(heights) + 0.002, own, smoothstep(levels, boot_top - 0.01, boot_top + 0.07)
        )
    joined = smoothstep(heights, measures.crotch - 0.03, measures.crotch + 0.09)
    hips = interpolated(np.maximum(levels, HIP - 0.04), LEVELS, hanging(measures, form.fit))
    # Its seam is on the inside of the leg.
    angles = np.linspace(-np.pi / 2, 3 * np.pi / 2, 2 * form.steps(10, 4) + 1)
    points = leg.points(heights[:, None], angles, mix(own, hips, joined)[:, None], own[:, None])
    gap = np.where(heights < measures.crotch - 0.03, 0.004, 0)[:, None]
    points[..., 0] = np.maximum(points[..., 0], gap)

    def under_top(canvas: Canvas) -> None:
        canvas.shadow(box(-1, waist - 0.065, 1, 2), 0.3 * (waist < 1))

    cloth = Cloth("bottom", (bottom_print, *trousers.marks, under_top))
    panel = grid(points, cloth, (angles * LEG_SIDE / (np.pi / 2), levels[:, None]), "legs")
    faces = panel.mesh.faces
    outside = (panel.mesh.vertices[faces, 0] > 0).any(axis=1)
    panel = replace(panel, mesh=replace(panel.mesh, faces=faces[outside]))
    return paired([panel, lid(points[0], 0.6 * MARGIN * UP, lining("bottom"), "legs")])
