"""A portrait studio's light: a soft key light near the camera, a fill, and a rim light.

The lights are so strong that a face, taken as a whole, shows its own tone. Everything here
is in the camera's frame: right, up, and back towards the viewer.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices, dot, length, smoothstep, unit

KEY = unit([-0.36, 0.42, 0.83]).astype(np.float32)
_FILL, _RIM = unit([[0.65, -0.05, 0.75], [0.75, 0.45, -0.5]]).astype(np.float32)
_AMBIENT_POWER, _KEY_POWER, _FILL_POWER, _RIM_POWER = 0.36, 0.59, 0.21, 0.3
_GAMMA = 2.2
_REFLECTANCE, _SHEEN, _MATT = 0.05, 0.09, 0.58
_TAPS, _TILE = 10, 4
_PENUMBRA, _CREVICE = 0.014, 0.035
"""The radius in metres of a shadow's soft edge, and of what keeps ambient light out."""


def lit(
    colours: Floats, normals: Floats, finishes: Floats, openness: Floats, unshadowed: Floats
) -> Floats:
    """Lights sRGB colours [points, 3]. `finishes` holds each one's roughness and metalness."""
    roughness, metallic = finishes.T
    facing = normals[:, 2].clip(0, 1)
    key = _wrapped(normals @ KEY) * (0.3 + 0.7 * unshadowed)
    ambient = _AMBIENT_POWER * (1 + 0.2 * normals[:, 1]) + _FILL_POWER * _wrapped(normals @ _FILL)
    light = _KEY_POWER * key * (0.5 + 0.5 * openness) + ambient * openness
    light += _RIM_POWER * (normals @ _RIM).clip(0) * openness
    # Metal mirrors a studio that is bright above the horizon and dark below it.
    mirrored = 2 * facing * normals[:, 1]
    studio = 0.3 + 0.95 * smoothstep(mirrored, -0.45, 0.35).astype(np.float32)
    light += metallic * (studio * (0.4 + 0.6 * light) - light)
    # Light in shade has bounced off the surface's own colour, so shade is richer and not grey.
    tint = colours / np.maximum(colours.max(axis=1, keepdims=True), 1e-3)
    bounced = 1 - 0.75 * (1 - light).clip(0)[:, None] * (1 - tint)
    albedo = colours**_GAMMA
    gloss = _highlight(normals, roughness) * (0.25 + 0.75 * unshadowed) * openness
    # A broad white highlight would turn dark skin grey, so only what is glossy has a white one.
    white = _REFLECTANCE * (1 - roughness / _MATT).clip(0.02)
    reflectance = white[:, None] + (_SHEEN + 0.3 * metallic[:, None]) * albedo
    return _shouldered(albedo * light[:, None] * bounced + gloss[:, None] * reflectance) ** (
        1 / _GAMMA
    )


def ambient_openness(
    points: Floats, normals: Floats, pixels: Indices, size: int, pixel: float
) -> Floats:
    """Returns how much ambient light reaches points, by screen-space ambient occlusion.

    They are seen at `pixels` [points, row and column] of a picture `size` pixels wide, and a pixel
    is `pixel` metres wide.
    """
    picture, blocked = np.zeros((size, size, 3), np.float32), np.zeros(len(points), np.float32)
    picture[tuple(pixels.T)] = points
    centres = pixels.astype(np.float32) + 0.5
    for share, directions in _taps(pixels):
        reach = _CREVICE * share**2 + 0.002
        towards = _at(picture, centres + directions * (reach / pixel)) - points
        distance = length(towards) + 1e-4
        steepness = (dot(towards, normals) / distance - 0.2).clip(0)
        blocked += steepness / (1 + (distance / (2 * reach + 0.012)) ** 2)
    return (1 - 1.9 * blocked / _TAPS).clip(0.1)


def key_visibility(
    from_key: Floats, normals: Floats, pixels: Indices, shadow_map: Floats, texel: float
) -> Floats:
    """Returns how much of the key light reaches points, by percentage-closer filtering.

    `from_key` is each one's column, row and depth in the light's `shadow_map`, whose texels are
    `texel` metres wide.
    """
    cosine = (normals @ KEY).clip(0.3, 1)
    slope, shadow = np.sqrt(1 - cosine**2) / cosine, np.zeros(len(cosine), np.float32)
    centres, depth = from_key[:, 1::-1].astype(np.float32), from_key[:, 2].astype(np.float32)
    for share, directions in _taps(pixels):
        reach = _PENUMBRA * share**0.5
        nearest = _at(shadow_map, centres + directions * (reach / texel))
        # A slanted surface must not shadow itself.
        behind = depth - nearest - (reach + texel) * slope - 0.002
        shadow += (behind / 0.008).clip(0, 1)
    return 1 - shadow / _TAPS


def smoothed(
    samples: Floats, pixel: float, places: Indices, depth: Floats
) -> tuple[Floats, Floats]:
    """Averages two shades over the tile round each of the pixels `places`.

    `samples` is [size, size, the two shades and a depth]. Only those near a place's own `depth`
    count, so that outlines get no halo.
    """
    size, (first, second, depths) = len(samples), samples.reshape(-1, 3).T.copy()
    sums = np.zeros((3, len(places)), np.float32)
    for down, across in product(range(-1, _TILE - 1), repeat=2):
        near = (places + (down * size + across)).clip(0, size * size - 1)
        gap = np.square((depths.take(near) - depth) / np.float32(3 * pixel))
        weight = 1 / (1 + gap * gap)
        sums[0] += first.take(near) * weight
        sums[1] += second.take(near) * weight
        sums[2] += weight
    return sums[0] / sums[2], sums[1] / sums[2]


def _taps(pixels: Indices) -> Iterator[tuple[float, Floats]]:
    """Yields a spiral's steps outwards, from 0 to 1, each with its directions [pixels, 2].

    The spiral turns from pixel to pixel within a tile, and `smoothed` joins the turns.
    """
    within_tile, turns = pixels % _TILE @ (_TILE, 1), np.arange(_TILE**2) * 7 / _TILE**2
    for tap in range(_TAPS):
        angles = (2 * np.pi * (turns + tap * 0.382)).astype(np.float32)
        directions = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        yield (tap + 0.5) / _TAPS, directions.take(within_tile, axis=0)


def _at(picture: Floats, places: Floats) -> Floats:
    size = len(picture)
    rows, columns = places.clip(0, size - 1).astype(np.int32).T
    return picture.reshape(size * size, *picture.shape[2:]).take(rows * size + columns, axis=0)


def _wrapped(cosines: Floats) -> Floats:
    """Lets light reach a little round the back, as a large lamp's does."""
    return ((cosines + 0.4) / 1.4).clip(0)


def _highlight(normals: Floats, roughness: Floats) -> Floats:
    """Returns the key light's reflection, by a normalised Blinn-Phong lobe."""
    halfway = unit(KEY + np.array([0, 0, 1.6])).astype(np.float32)
    sharpness = 2 / (roughness**4 + 0.005)
    return (sharpness + 2) / 11 * np.exp(sharpness * (normals @ halfway - 1))


def _shouldered(light: Floats) -> Floats:
    """Bends the brightest values towards 1, so that pale skin and white cloth keep their form."""
    over = (light - 0.9).clip(0)
    return light - over + 0.1 * np.tanh(over / 0.1)
