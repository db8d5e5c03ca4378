"""Taking the light, and whatever is not the face, out of a projected photo.

Colours are in stops, in which light adds. A cleaned photo is its difference from the average face,
so that zero is a good guess wherever it shows nothing.
"""

from dataclasses import dataclass

import numpy as np

from avatar_engine.geometry.arrays import Floats, length, smoothstep
from avatar_engine.lifelike.atlas import COARSE, GREY, SIDE, Atlas, blurred, distances, resized
from avatar_engine.lifelike.occlusion import off_frames, uncovered
from avatar_engine.lifelike.portraits import Portrait
from avatar_engine.lifelike.projection import Projection

_BANDS = 0.004
"""The blur in metres that parts the broad colours from the detail."""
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
    is_skin = smoothstep(projection.skin + projection.hair * beard, 0.3, 0.7)
    seen = projection.seen * (atlas.face > 0)
    bare = seen * (is_skin + 0.01) * (1 - atlas.features) * (1 - 0.995 * beard) * atlas.face
    glasses = atlas.glasses * (portrait.glasses != "none")
    skin, light = shading(found, projection.normals, bare * (1 - 0.8 * glasses))
    # A beard darkens both cheeks alike, and so passes in part for the light's falling off.
    light -= 0.5 * beard[..., None] * np.maximum(light, light[::-1]).clip(max=0)
    found -= skin + light

    expected = np.maximum(beard, glasses * (atlas.across < 0.056))
    weights = seen * uncovered(found, seen, is_skin, expected, atlas)
    if portrait.glasses == "clear":
        weights *= off_frames(found, atlas)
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


def _softened(broad: Floats, weights: Floats, beard: Floats, atlas: Atlas) -> Floats:
    """Lifts the shadows that the head casts on itself, such as the brow's on the eyes."""
    is_bare = 1 - np.maximum.reduce([atlas.brows, atlas.lips, 0.6 * atlas.lids, beard])
    # Blotches as wide as a cheek are more often light than skin.
    plain = is_bare * (1 - atlas.features)
    broad = broad - 0.3 * plain[..., None] * blurred(broad, 0.012, weights * plain)
    depth = (-broad @ GREY).clip(1e-3)
    return broad * (1 - is_bare * (1 - _SHADOW * np.tanh(depth / _SHADOW) / depth))[..., None]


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
