"""Turning the paths of hair into surfaces: solid locks in the stylised look, and cards of drawn
strands in the lifelike one.
"""

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.scalp import facing
from avatar_engine.figure.on_head.skull import shoulders
from avatar_engine.figure.on_head.surfaces import Paint, Surface, circle, eased, frames, sheet, tube
from avatar_engine.geometry.arrays import FORWARD, Floats, reject, smoothstep, unit
from avatar_engine.geometry.mesh import AtPoints
from avatar_engine.geometry.paths import resampled, travel

POINTED = (0.55, 0.95, 1, 0.9, 0.62, 0.04)
BLUNT = (0.45, 0.9, 1, 1, 1, 1, 0.9, 0.72, 0.12)
"""A solid lock's width from its root to its tip."""
_SHADES = (0.8, 0.9, 0.98, 1.05)
"""From the innermost locks to the outermost, which stands in for the shadows between them."""
_ROW_SPACING = {"straight": 0.024, "wavy": 0.014, "curly": 0.012, "coily": 0.012}
_WAVE, _RINGLET = 0.075, 0.04
_OFF_SHOULDERS = 0.019


def locks(
    making: Making,
    paths: Floats,
    width: float,
    layers: Floats,
    curl: str = "straight",
    *,
    outward: AtPoints = facing,
    colour: str = "hair",
    hairs: int = 64,
    outline: tuple[float, ...] = POINTED,
) -> list[Surface]:
    """Returns locks along paths [locks, points, 3].

    `layers` runs from 0 for the innermost lock to 1. `outward` gives the way that the paths face,
    and `outline` is a solid lock's width from root to tip.
    """
    if not len(paths):
        return []
    rng, longest = making.rng, float(np.quantile(travel(paths)[:, -1], 0.8))
    is_drawn_curl = making.fine and curl in ("curly", "coily")
    t = making.steps(
        (2.5 if making.fine else 4.5)
        + longest / _ROW_SPACING["straight" if is_drawn_curl else curl]
    )
    paths = resampled(paths, t ** (1.25 if curl == "straight" else 1))
    out, across = frames(paths, outward(paths))
    gone = travel(paths)[..., None]
    if curl != "straight":
        is_wave = curl == "wavy" or making.fine
        period = min(_WAVE, 1.1 * longest) if is_wave else _RINGLET
        phase = rng.normal(0, 0.55 if curl == "wavy" else 3, (len(paths), 1, 1))
        angle = 2 * np.pi * gone / period + phase
        swing = min(0.007, 0.09 * longest) * smoothstep(gone, 0, 0.3 * longest)
        paths = paths + swing * (np.sin(angle) * across + 0.6 * (1 + np.cos(angle)) * out)
    roll = rng.normal(0, 0.3 if making.fine else 0.08, (len(paths), 1, 1))
    roll = roll * smoothstep(gone, 0, 0.03)
    tilted, across = out - roll * across, unit(across + roll * out)
    half = width / 2 * rng.uniform(0.8, 1.15, (len(paths), 1, 1))
    turns = max(2, round(longest / 0.032))
    if making.fine:
        tile = tiles.ringlets(turns) if is_drawn_curl else tiles.strands(hairs)
        half = half * eased((0.7, 1, 1, 1, 0.85), t)[:, None]
        points = np.stack([paths - half * across, paths + half * across], axis=2)
        normals = np.stack([tilted - 0.2 * across, tilted + 0.2 * across], axis=2)
    else:
        is_ringlet = curl in ("curly", "coily")
        tile = tiles.twisted(turns) if is_ringlet else tiles.sculpted()
        half = half * eased((0.6, 1, 1, 0.95, 0.9, 0.8, 0.2) if is_ringlet else outline, t)[:, None]
        ridge = half * out * (0.9 if is_ringlet else 0.36) * smoothstep(t, -0.02, 0.12)[:, None]
        points = np.stack([paths - half * across, paths + ridge, paths + half * across], axis=2)
        normals = np.stack([tilted - 0.8 * across, tilted, tilted + 0.8 * across], axis=2)
    # A lock that rises or dips is lit accordingly, but less so than a lone ribbon would be.
    normals += 0.6 * outward(paths)[:, :, None]
    shades = _shades(layers, rng)
    return [
        sheet(points[own], Paint(tile, colour, shade), v=t[:, None], normals=normals[own])
        for shade in _SHADES
        if (own := shades == shade).any()
    ]


def tufts(
    making: Making, centres: Floats, outward: Floats, radius: float, curl: str
) -> list[Surface]:
    """Returns a small dome of curls on each of some points."""
    if not len(centres):
        return []
    rng = making.rng
    axis = unit(outward + rng.normal(0, 0.35 if making.fine else 0.15, centres.shape))
    first = unit(reject(rng.normal(size=centres.shape), axis))
    if making.fine:
        tile = tiles.frizz(0.06 if curl == "coily" else 0.13)
        sides, rings, rises, rounding = 5, np.array([0, 1.9]), np.array([0.75, -0.1]), 0.25
    else:
        tile = tiles.whorl()
        sides, rounding = 6, 0.9
        rings, rises = np.array([0, 0.68, 1]), np.array([0.72, 0.45, -0.25])
        if making.resolution < 0.7:
            sides, rings, rises = 5, rings[::2], 0.6 * rises[::2]
    flat = rings[:, None, None] * np.stack([np.cos(circle(sides)), np.sin(circle(sides))], axis=1)
    spokes = np.einsum("rsk,knv->nrsv", flat, np.stack([first, np.cross(axis, first)]))
    sizes = radius * rng.uniform(0.85, 1.15, (len(centres), 1, 1, 1))
    points = centres[:, None, None] + sizes * (spokes + rises[:, None, None] * axis[:, None, None])
    normals = outward[:, None, None] + rounding * spokes
    shades, surfaces = rng.choice(_SHADES[1:], len(centres)), []
    for shade in np.unique(shades):
        own = shades == shade
        dome = sheet(points[own], Paint(tile, "hair", shade), closed=True, normals=normals[own])
        uvs = np.tile(0.5 + 0.5 * flat.reshape(-1, 2) / rings[-1], (own.sum(), 1))
        surfaces.append(Surface(dome.mesh, dome.normals, uvs, dome.paint))
    return surfaces


def ropes(making: Making, paths: Floats, radius: float, *, braided: bool) -> list[Surface]:
    """Returns locs, or thin braids."""
    if not len(paths):
        return []
    longest = float(np.quantile(travel(paths)[:, -1], 0.8))
    t = np.append(0.97 * making.steps(3 + longest / 0.026, 4), 1)
    paths = resampled(paths, t)
    radii = radius * np.interp(t, (0, 0.08, 0.97, 1), (0.6, 1, 0.85, 0.05))
    if not braided:
        radii = radii * making.rng.uniform(0.85, 1.15, paths.shape[:2])
    tile = tiles.twisted(min(32, round(longest / 0.011)), -1.4) if braided else tiles.matted()
    return [tube(paths, radii, facing(paths), 4, Paint(tile, "hair"))]


def draped(paths: Floats, layers: Floats, *, forwards: ArrayLike) -> Floats:
    """Slides hanging paths off the shoulders, forwards or backwards, starting well above them."""
    ways = np.where(forwards, 1, -1).reshape(-1, 1, 1) * FORWARD
    pushes = np.arange(0, 0.16, 0.008)
    tried = paths[:, :, None] + pushes[:, None] * ways[:, None]
    gaps = shoulders().height(tried) - (_OFF_SHOULDERS + 0.006 * layers)[:, None, None]
    # Summing the blocked share of each push gives a distance that varies smoothly.
    needed = 0.008 * smoothstep(gaps, 0.004, -0.004).sum(axis=2) * (paths[..., 1] < -0.1)
    drop = paths[:, :, None, 1] - paths[:, None, :, 1]
    early = np.maximum(needed[:, None] - 0.5 * drop.clip(0), 0).max(axis=2)
    return paths + (early * smoothstep(paths[..., 1], 0.02, -0.09))[..., None] * ways


def staggered(count: int) -> Floats:
    """Returns numbers that fill 0 to 1 evenly, each far from its neighbours: a golden sequence."""
    return 0.618034 * np.arange(count) % 1


def _shades(layers: Floats, rng: np.random.Generator) -> Floats:
    steps = (layers + rng.normal(0, 0.18, len(layers))) * len(_SHADES)
    return np.take(_SHADES, steps.astype(int), mode="clip")
