"""A portrait studio's light: a soft key light near the camera, a fill, and a rim light.

A surface that faces the camera shows its own colour, so that skin keeps its tone. Everything here
is in the camera's frame: right, up, and back towards the viewer.
"""

from itertools import product

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices, dot, length, smoothstep, unit

KEY = unit([-0.36, 0.42, 0.83]).astype(np.float32)
_FILL, _RIM = unit([[0.65, -0.05, 0.75], [0.75, 0.45, -0.5]]).astype(np.float32)
_AMBIENT_POWER, _KEY_POWER, _FILL_POWER, _RIM_POWER = 0.36, 0.62, 0.17, 0.3
_GAMMA = 2.2
_REFLECTANCE = 0.04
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
    reflectance = _REFLECTANCE + metallic[:, None] * 0.4 * albedo
    return _shouldered(albedo * light[:, None] * bounced + gloss[:, None] * reflectance) ** (
        1 / _GAMMA
    )


def ambient_openness(points: Floats, normals: Floats, pixel: float) -> Floats:
    """Returns how much ambient light reaches each pixel, by screen-space ambient occlusion.

    `points` and `normals` are [size, size, 3], and a pixel is `pixel` metres wide.
    """
    size, blocked = len(points), np.zeros(points.shape[:2], np.float32)
    places = np.indices(blocked.shape, np.float32).transpose(1, 2, 0) + 0.5
    for share, offsets in _taps(size):
        reach = _CREVICE * share**2 + 0.002
        towards = _at(points, places + offsets * (reach / pixel)) - points
        distance = length(towards) + 1e-4
        steepness = (dot(towards, normals) / distance - 0.2).clip(0)
        blocked += steepness / (1 + (distance / (2 * reach + 0.012)) ** 2)
    return (1 - 2.2 * blocked / _TAPS).clip(0.1)


def key_visibility(from_key: Floats, shadow_map: Floats, texel: float, normals: Floats) -> Floats:
    """Returns how much of the key light reaches each pixel, by percentage-closer filtering.

    `from_key` [size, size, 3] is each pixel's column, row and depth in the light's `shadow_map`,
    whose texels are `texel` metres wide.
    """
    cosine = (normals @ KEY).clip(0.3, 1)
    slope, shadow = np.sqrt(1 - cosine**2) / cosine, np.zeros(cosine.shape, np.float32)
    for share, offsets in _taps(len(from_key)):
        reach = _PENUMBRA * share**0.5
        nearest = _at(shadow_map, from_key[..., 1::-1] + offsets * (reach / texel))
        # A slanted surface must not shadow itself.
        behind = from_key[..., 2] - nearest - (reach + texel) * slope - 0.002
        shadow += (behind / 0.008).clip(0, 1)
    return 1 - shadow / _TAPS


def smoothed(
    shades: Floats, depth: Floats, pixel: float, places: Indices, own_depth: Floats
) -> Floats:
    """Returns `shades` [kinds, size, size] at the pixels `places`, averaged over a tile.

    Only pixels whose `depth` is near a place's `own_depth` count, so that outlines get no halo.
    """
    size, kinds = len(depth), len(shades)
    table = np.dstack([*shades, depth]).reshape(size * size, kinds + 1)
    sums, total = np.zeros((len(places), kinds), np.float32), np.zeros(len(places), np.float32)
    for down, across in product(range(-1, _TILE - 1), repeat=2):
        near = table.take(places + (down * size + across), axis=0, mode="clip")
        gap = np.square((near[:, -1] - own_depth) / np.float32(3 * pixel))
        weight = 1 / (1 + gap * gap)
        sums += near[:, :-1] * weight[:, None]
        total += weight
    return (sums / total[:, None]).T


def _taps(size: int) -> list[tuple[float, Floats]]:
    """Returns a spiral's steps outwards, from 0 to 1, each with its directions [size, size, 2].

    The spiral turns from pixel to pixel within a tile, and `smoothed` joins the turns.
    """
    turns = (np.arange(_TILE**2) * 7 % _TILE**2).reshape(_TILE, _TILE) / _TILE**2
    repeats, taps = size // _TILE + 1, []
    for tap in range(_TAPS):
        angles = 2 * np.pi * (turns + tap * 0.382)
        tile = np.stack([np.cos(angles), np.sin(angles)], axis=2).astype(np.float32)
        taps.append(((tap + 0.5) / _TAPS, np.tile(tile, (repeats, repeats, 1))[:size, :size]))
    return taps


def _at(picture: Floats, places: Floats) -> Floats:
    size = len(picture)
    rows, columns = np.moveaxis(places.clip(0, size - 1).astype(np.int32), -1, 0)
    return picture.reshape(size * size, *picture.shape[2:]).take(rows * size + columns, axis=0)


def _wrapped(cosines: Floats) -> Floats:
    """Lets light reach a little round the back, as a large lamp's does."""
    return ((cosines + 0.25) / 1.25).clip(0)


def _highlight(normals: Floats, roughness: Floats) -> Floats:
    """Returns the key light's reflection, by a normalised Blinn-Phong lobe."""
    halfway = unit(KEY + np.array([0, 0, 1.6])).astype(np.float32)
    sharpness = 2 / (roughness**4 + 0.005)
    return (sharpness + 2) / 11 * np.exp(sharpness * (normals @ halfway - 1))


def _shouldered(light: Floats) -> Floats:
    """Bends the brightest values towards 1, so that pale skin and white cloth keep their form."""
    over = (light - 0.85).clip(0)
    return light - over + 0.15 * np.tanh(over / 0.15)
