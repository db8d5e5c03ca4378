"""Finding what lies over a projected face: hair, a hat, the background or glasses.

`found` is the photo's difference from the average face in stops, at the coarse texels, with the
light and the skin's colour taken out.
"""

import cv2
import numpy as np
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats, Mask, length, smoothstep
from avatar_engine.lifelike.atlas import COARSE, GREY, Atlas, blurred, distances, resized

_STRAND, _STRAND_TEXELS = 0.1, 9
"""How many stops darker than the skin beside it a loose strand of hair is, and how long."""
_DARKEST_BROW = -2.4


def uncovered(
    found: Floats, seen: Floats, is_skin: Floats, expected: Floats, atlas: Atlas
) -> Floats:
    """Returns 0 where hair, a hat or the background lies over the face.

    Those differ from skin, and reach in from the face's edge. A mole or a wrinkle does not.
    `expected` marks where something else is known to differ from skin.
    """
    smooth = blurred(found, 0.0016)
    level = smooth @ GREY
    oddness = np.maximum(np.maximum(-level, 0.5 * level), 1.8 * length(smooth - level[..., None]))
    # What is lighter than skin is its shine, unless the network doubts that it is skin.
    oddness *= 1 - is_skin * smoothstep(level, 0, 0.3)
    limit = (0.35 + resized(atlas.prior.spread, COARSE)) * (0.3 + 0.7 * is_skin)
    is_own = np.maximum.reduce([atlas.features, expected, atlas.smile_lines, atlas.centre]) > 0.3
    is_odd = ((oddness > limit) | (is_skin < 0.1)) & ~is_own
    covered = _joined(is_odd, ((seen < 0.3) | (is_skin < 0.1)) & ~is_own, 0.003)
    # Whatever lies above a fringe is hair too, however fair. Up is towards the first column.
    fringe = ndimage.binary_opening(covered & (atlas.up > 0.03), np.ones((5, 5)))
    covered |= np.logical_or.accumulate(fringe[:, ::-1], axis=1)[:, ::-1]
    near_hair = distances(covered & (atlas.up > 0)) < 0.016
    covered |= _joined(_strands(found, (seen > 0.5) & ~is_own & ~covered), near_hair, 0.002)

    # A brow or a lid is as dark as hair, so it is covered if the skin round it is.
    buried = blurred(covered.astype(np.float32), 0.009, seen * ~is_own)
    needed = np.where(atlas.eyes > 0.3, 0.75, 0.4 + 0.45 * is_skin)
    covered |= is_own & (atlas.up > 0) & (buried > needed) & ((oddness > 0.3) | (buried > 0.8))
    covered |= (is_skin < 0.02) & (atlas.up < -0.02) & (expected < 0.3)  # such as a mask
    covered |= (seen < 0.05) & (atlas.features < 0.05) & (atlas.centre < 0.3)
    return smoothstep(distances(covered), 0.001, 0.003 + 0.004 * (1 - atlas.features))


def _joined(mask: Mask, seeds: Mask, gap: float) -> Mask:
    """Returns the parts of a mask that can be reached from the seeds, across small gaps."""
    return np.asarray(mask & ndimage.binary_propagation(seeds, mask=distances(mask) < gap))


def _strands(found: Floats, is_open: Mask) -> Mask:
    """Finds long, thin, dark lines that hang down, which in the texture is along a row."""
    hanging = cv2.blur(found @ GREY, (3, 1))
    depth = cv2.blur(hanging, (1, 9)) - hanging
    # Among wrinkles, a line must be deeper to stand out.
    usual = float(np.average(abs(depth), weights=is_open + 1e-6))
    lines, _ = ndimage.label(is_open & (depth > max(_STRAND, 3 * usual)), np.ones((3, 3)))
    is_long = [
        along.stop - along.start > _STRAND_TEXELS for _, along in ndimage.find_objects(lines)
    ]
    return np.asarray(np.array([False, *is_long])[lines])


def off_frames(found: Floats, atlas: Atlas) -> Floats:
    """Returns 0 on the frames of glasses and their glints, which are narrow and unlike skin."""
    levels = (found * 40 + 128).clip(0, 255).astype(np.uint8)
    usual = (cv2.medianBlur(levels, 13).astype(np.float32) - 128) / 40
    is_odd = (length(blurred(found, 0.001) - usual) > 0.45) | (length(found) > 2)
    is_rim = distances(found @ GREY < _DARKEST_BROW) < 0.002
    own = np.maximum(atlas.lids, atlas.brow_hair * ~is_rim)
    frames = is_odd & (atlas.glasses > 0.3) & (own < 0.5)
    return np.maximum(smoothstep(distances(frames), 0.0015, 0.004), own)
