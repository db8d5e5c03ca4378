"""Blending cleaned photos into one texture, and filling in what none of them shows."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy import ndimage

from avatar_engine.geometry.arrays import Floats, smoothstep
from avatar_engine.lifelike.atlas import GREY, SIDE, Atlas, blurred, distances, resized
from avatar_engine.lifelike.cleaning import Layer
from models.vision.colours.spaces import to_levels

_OPPONENTS = np.array([GREY, (1, -1, 0), (0.5, 0.5, -1)], np.float32)
_SHINE = 1.2
"""Bare skin is at most this many stops lighter than the average face's."""
_LID_SHADE, _GRAIN, _SHARPENING = 0.7, 0.35, 0.35
_LOWEST, _HIGHEST = -6, 3
"""A texture is kept as stops from the skin, in eight bits over this range."""
_STOPS = np.linspace(_LOWEST, _HIGHEST, 256)


def blended(layers: Sequence[Layer], bearded: bool, atlas: Atlas) -> Floats:
    """Returns the face in stops from its skin. The best photo comes first.

    Broad colours are averaged, which evens out each photo's light. Detail would blur, so each texel
    takes it from the first photo that shows it, or else from the other side of the face.
    """
    detail, left = np.zeros((SIDE, SIDE, 3), np.float32), np.ones_like(layers[0].weights)
    for side in (np.s_[:], np.s_[::-1]):
        for layer in layers:
            share = left * layer.weights[side]
            detail += layer.detail[side] * resized(share * atlas.face, SIDE)[..., None]
            left -= share

    weights = [layer.weights / rank for rank, layer in enumerate(layers, 1)]
    total = sum(layer.broad * one[..., None] for layer, one in zip(layers, weights, strict=True))
    weight = np.sum(weights, axis=0)
    other = (1 - weight.clip(0, 1)) ** 2
    broad = total + other[..., None] * np.asarray(total)[::-1]
    broad /= (weight + other * weight[::-1] + 1e-4)[..., None]
    # Towards the edge of what is known, the colours ease into the average face's.
    known = 1 - left
    filled = blurred(broad, 0.007, known)
    broad = filled + (broad - filled) * known[..., None]
    ease = np.maximum(smoothstep(blurred(known, 0.007), 0.15, 0.85), atlas.features * known)
    near_known = smoothstep(distances(known > 0.7), 0.035, 0.01)
    beard = bearded * atlas.beard * near_known * smoothstep(atlas.back, 0.07, 0.03)
    broad *= (np.maximum(ease, beard) * atlas.face)[..., None]
    grain = _grain(detail, known, left * atlas.face * near_known, atlas)
    detail += grain[..., None] + _SHARPENING * (detail - blurred(detail, 0.0007))
    own = _matt(detail + resized(broad, SIDE), bearded, atlas)
    return _ready_to_blink(own + atlas.average, atlas)


def _grain(detail: Floats, known: Floats, wanted: Floats, atlas: Atlas) -> Floats:
    """Continues pores and stubble where they are wanted, by reflecting them in the known edge."""
    is_plain = (known > 0.9) & (np.maximum(atlas.features, atlas.centre) < 0.05)
    level = detail @ GREY
    fine = (level - blurred(level, 0.001)).clip(-_GRAIN, _GRAIN)
    fine *= resized(is_plain, SIDE)
    nearest = ndimage.distance_transform_edt(~is_plain, return_distances=False, return_indices=True)
    # The steps are whole texels, and change only in patches, so that the grain is not stretched.
    steps = 2 * (nearest - np.indices(known.shape))[:, 2::4, 2::4] * (SIDE // len(known))
    patch = SIDE // steps.shape[1]
    rows, columns = (np.indices(fine.shape) + steps.repeat(patch, 1).repeat(patch, 2)) % SIDE
    return fine[rows, columns] * resized(wanted * (1 - atlas.features), SIDE)


def _matt(own: Floats, bearded: bool, atlas: Atlas) -> Floats:
    """Takes the shine off a difference from the average face.

    Shine is lighter and greyer than skin, which itself varies by being darker or redder. Lips
    may be paler, and hair white, so the lips, the brows and a beard keep more.
    """
    kept = np.maximum.reduce([0.6 * atlas.brow_hair, 0.6 * atlas.lips, 0.9 * atlas.beard * bearded])
    skin = resized(1 - kept, SIDE)
    level, redness, yellowness = cv2.split(cv2.transform(own, _OPPONENTS))
    level -= skin * (level - _SHINE * np.tanh(level / _SHINE)).clip(0)
    redness -= skin * 0.55 * redness.clip(max=0)
    yellowness *= 1 - resized(0.5 * (1 - atlas.lips), SIDE) * skin
    matt = cv2.transform(cv2.merge([level, redness, yellowness]), np.linalg.inv(_OPPONENTS))
    return np.asarray(matt, np.float32)


def _ready_to_blink(face: Floats, atlas: Atlas) -> Floats:
    """Smooths and lightens the upper lids, whose lashes and shadows a blink would draw out."""
    lids = resized(atlas.upper_lids, SIDE)[..., None]
    return face + lids * (_LID_SHADE * blurred(face, 0.002) - face)


def packed(stops: Floats) -> np.ndarray:
    per_stop = 255 / (_HIGHEST - _LOWEST)
    return ((stops - _LOWEST) * per_stop + 0.5).clip(0, 255).astype(np.uint8)


def coloured(texture: np.ndarray, skin: Floats) -> np.ndarray:
    """Gives a packed texture a skin colour in linear RGB, and returns sRGB levels."""
    return cv2.LUT(texture, to_levels(np.exp2(_STOPS)[:, None, None] * skin))
