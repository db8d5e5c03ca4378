"""Taking the light, and whatever is not the face, out of a projected photo.

Colours are in stops, in which light adds. A cleaned photo is its difference from the average face,
so that zero is a good guess wherever it shows nothing.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats, length, smoothstep
from avatar_engine.lifelike.atlas import COARSE, SIDE, Atlas, blurred, distances, resized
from avatar_engine.lifelike.projection import Portrait, Projection

GREY = np.array([0.3, 0.55, 0.15], np.float32)
_BANDS = 0.004
"""The blur in metres that parts the broad colours from the detail."""
_STRAND = 0.16
_SHADOW = 0.6
"""Bare skin is broadly at most this many stops darker than the average face's."""


@dataclass(frozen=True, eq=False)
class Layer:
    skin: Floats
    """The skin's colour in the photo, in stops."""
    broad: Floats
    """The blurred difference from the average face: [COARSE, COARSE, RGB]."""
    detail: Floats
    """The rest of it: [SIDE, SIDE, RGB]."""
    weights: Floats
    """How far each coarse texel is this person's face, plainly seen."""


def cleaned(projection: Projection, portrait: Portrait, smile: float, atlas: Atlas) -> Layer:
    average = resized(atlas.prior.average, COARSE)
    found = resized(projection.stops, COARSE) - average
    beard = atlas.beard * portrait.bearded
    regions = projection.regions
    is_skin = smoothstep(regions["skin"] + regions["hair"] * beard, 0.3, 0.7)
    seen = projection.seen * (atlas.face > 0)
    bare = seen * (is_skin + 0.01) * (1 - atlas.features) * (1 - 0.995 * beard) * atlas.face
    glasses = atlas.glasses * (portrait.glasses != "none")
    skin, light = shading(found, projection.normals, bare * (1 - 0.8 * glasses))
    found -= skin + light

    expected = np.maximum(beard, glasses * (atlas.across < 0.056))
    weights = seen * _uncovered(found, seen, is_skin, expected, atlas)
    if portrait.glasses == "clear":
        weights *= _off_frames(found, atlas)
    elif portrait.glasses != "none":
        weights *= smoothstep(distances(glasses > 0.3), 0, 0.005)
    uneven = _one_sided(found, weights, light, atlas)
    lining = np.maximum(atlas.linings, atlas.wet_lips * projection.is_mouth_open)
    broad = blurred(found - uneven, _BANDS, weights * (1 - 0.99 * lining))
    detail = projection.stops - resized(atlas.prior.average, SIDE)
    detail -= resized(skin + light + uneven + broad, SIDE)
    beside = blurred(found - uneven - broad, 0.002, (1 - lining) * (0.05 + atlas.features))
    detail += (resized(beside, SIDE) - detail) * resized(lining, SIDE)[..., None]

    broad = _softened(broad, weights, beard, atlas)
    if glasses.any():
        # Lenses glint and tint, so behind them only what is darker than skin is believed.
        broad -= glasses[..., None] * broad.clip(0)
        broad *= (1 - 0.5 * glasses * (1 - atlas.brows))[..., None]
        detail -= 0.7 * resized(glasses, SIDE)[..., None] * detail.clip(0)
    relaxed = 1 - 0.85 * smoothstep(smile, 0.1, 0.4) * atlas.smile_lines * (1 - 0.6 * beard)
    broad *= relaxed[..., None]
    detail *= resized(relaxed, SIDE)[..., None]
    return Layer(skin, broad, detail, weights.astype(np.float32))


def shading(found: Floats, normals: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Returns the skin's colour, and the light as a quadratic function of the normal.

    That is the form of any distant light on a matt surface. The fit is robust (Cauchy's loss).
    """
    x, y, z = np.moveaxis(normals, -1, 0)
    terms = np.stack([np.ones_like(x), x, y, z - 0.85, x * y, x * z, y * z, x * x - y * y], axis=-1)
    some = np.s_[::3, ::3]
    design, wanted = terms[some].reshape(-1, 8), found[some].reshape(-1, 3)
    trust = given = weights[some].ravel() + 1e-6
    for _ in range(5):
        weighted = design.T * trust / trust.sum()
        ridge = np.diag([0, 0.001, 0.002, 0.002, *[0.004] * 4])
        solution = np.linalg.solve(weighted @ design + ridge, weighted @ wanted)
        trust = given / (1 + (length(wanted - design @ solution) / 0.4) ** 2)
    light = terms @ solution.astype(np.float32)
    # The side that the light falls on shows the skin's colour best.
    lit = trust * np.exp2(light[some] @ GREY).ravel()
    skin = np.average(light[some].reshape(-1, 3), axis=0, weights=lit).astype(np.float32)
    return skin, light - skin


def _uncovered(
    found: Floats, seen: Floats, is_skin: Floats, expected: Floats, atlas: Atlas
) -> Floats:
    """Returns 0 where hair, a hat or the background lies over the face.

    Those differ from skin, and reach in from the face's edge. A mole or a wrinkle does not.
    `expected` marks where something else is known to differ from skin.
    """
    # A loose strand is a thin dark line that hangs down, which in the texture is along a row.
    hanging = cv2.blur(found @ GREY, (4, 1))
    is_strand = hanging - cv2.medianBlur(hanging, 5) < -_STRAND
    found = blurred(found, 0.0016)
    level = found @ GREY
    oddness = np.maximum(np.maximum(-level, 0.5 * level), 1.8 * length(found - level[..., None]))
    limit = (0.35 + resized(atlas.prior.spread, COARSE)) * (0.3 + 0.7 * is_skin)
    is_own = np.maximum.reduce([atlas.features, expected, atlas.smile_lines, atlas.centre]) > 0.3
    is_odd = ((oddness > limit) | (is_skin < 0.1)) & ~is_own
    outside = ((seen < 0.3) | (is_skin < 0.1)) & ~is_own
    reached = ndimage.binary_propagation(outside, mask=(distances(is_odd) < 0.003) | outside)
    covered = reached & is_odd
    is_strand &= ~is_own
    hair = distances(covered & (atlas.up > 0)) < 0.016
    covered |= is_strand & ndimage.binary_propagation(
        hair, mask=hair | (distances(is_strand) < 0.002)
    )
    # A brow or a lid is as dark as hair, so it is covered if the skin round it is.
    buried = blurred(covered.astype(np.float32), 0.009, seen * ~is_own)
    is_upper = is_own & (atlas.up > 0) & (level < -0.5)
    covered |= is_upper & (buried > np.where(atlas.eyes > 0.3, 0.75, 0.6))
    covered |= (is_skin < 0.05) & (atlas.brows > 0.3) & (buried > 0.4)
    return smoothstep(distances(covered), 0.001, 0.003 + 0.004 * (1 - atlas.features))


def _softened(broad: Floats, weights: Floats, beard: Floats, atlas: Atlas) -> Floats:
    """Lifts the shadows that the head casts on itself, such as the brow's on the eyes."""
    is_bare = 1 - np.maximum.reduce([atlas.brows, atlas.lips, beard])
    # Blotches as wide as a cheek are more often light than skin.
    plain = is_bare * (1 - atlas.features)
    broad = broad - 0.5 * plain[..., None] * blurred(broad, 0.012, weights * plain)
    depth = (-broad @ GREY).clip(1e-3)
    return broad * (1 - is_bare * (1 - _SHADOW * np.tanh(depth / _SHADOW) / depth))[..., None]


def _off_frames(found: Floats, atlas: Atlas) -> Floats:
    """Returns 0 on the frames of glasses and their glints, which are narrow and unlike skin."""
    levels = (found * 40 + 128).clip(0, 255).astype(np.uint8)
    usual = (cv2.medianBlur(levels, 13).astype(np.float32) - 128) / 40
    is_odd = (length(blurred(found, 0.001) - usual) > 0.45) | (length(found) > 2)
    own = np.maximum(atlas.lids, atlas.brow_hair)
    frames = is_odd & (atlas.glasses > 0.3) & (own < 0.5)
    return np.maximum(smoothstep(distances(frames), 0.0015, 0.004), own)


def _one_sided(found: Floats, weights: Floats, light: Floats, atlas: Atlas) -> Floats:
    """Returns how each side differs from the mean of both, which is mostly shadows."""
    both = weights * weights[::-1]
    side_light = np.average(abs((light - light[::-1]) @ GREY), weights=both + 1e-6)
    # Only light from the side casts shadows as fine as a face's own lopsidedness.
    reach = float(np.interp(side_light, (0.15, 0.7), (0.008, 0.003)))
    # A shadow hides the skin, so the lighter side is nearer to the truth.
    difference = (
        blurred(found - found[::-1], reach, both)
        * smoothstep(blurred(both, reach), 0, 0.3)[..., None]
    )
    return difference * np.where(difference @ GREY < 0, 0.65, 0.35)[..., None].astype(np.float32)
