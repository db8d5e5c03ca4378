"""The shapes that hats are made of, each turned about the band where a hat meets the head."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import Paint, Surface, circle, sheet, spline, tube
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, reject, smoothstep, unit
from avatar_engine.geometry.paths import resampled

GAP = 0.008
"""How far a hat's band is from the skull, which leaves room for flattened hair."""
AXIS = unit(UP - 0.22 * FORWARD)
MIDDLE = np.array([0, 0.029, -0.01])
CLOTH, DARKER = Paint(tiles.plain(), "headwear"), Paint(tiles.plain(), "headwear", 0.6)
GOLD, WHITE = Paint(tiles.plain(), "#d9ab35"), Paint(tiles.plain(), "#f2f0ea")

Profile = Sequence[tuple[float, float]]
"""From the top down: a width, as a multiple of the band's, and a height above the band."""


def below_band(points: Floats, level: float = 0) -> Floats:
    return level - (points - MIDDLE) @ AXIS


def band(making: Making, sides: int = 32, level: ArrayLike = 0, gap: float = GAP) -> Floats:
    """Returns a ring round the head, from the front, that is `level` above a hat's usual band."""
    spokes = rays(np.degrees(angles_of(making, sides)), 0)
    spokes = unit(spokes - np.outer(spokes @ AXIS, AXIS))
    ring = MIDDLE + np.multiply.outer(level, AXIS) + 0.08 * spokes
    for _ in range(5):
        ring = ring - (skull().height(ring) - gap)[..., None] * spokes
    # A band keeps its own oval, and does not follow the hollows of the temples.
    return np.asarray(
        (np.roll(ring, 1, -2) + 2.1 * ring + np.roll(ring, -1, -2) - 0.1 * MIDDLE) / 4
    )


def angles_of(making: Making, sides: int = 32) -> Floats:
    return circle(2 * making.count(sides / 2, 7))


def turned(making: Making, profile: Profile, rows: int = 0, sides: int = 32) -> Floats:
    """Turns a profile about the axis, through `rows` smoothed points if that is given."""
    widths, heights = (spline(profile, making.count(rows, 5)) if rows else np.array(profile)).T
    spokes = band(making, sides) - MIDDLE
    # Whatever is wider than the band grows by the same amount all round.
    grown = (
        spokes * widths.clip(0, 1)[:, None, None]
        + 0.09 * np.multiply.outer(widths - 1, unit(spokes)) * (widths > 1)[:, None, None]
    )
    return np.asarray(MIDDLE + grown + heights[:, None, None] * AXIS)


def shell(points: Floats, paint: Paint, repeats: int = 2) -> Surface:
    return sheet(skull().clear_of(points, GAP - 0.002), paint, closed=True, repeats=repeats)


def dome(making: Making, gaps: Sequence[float], level: float = 0, sides: int = 32) -> Floats:
    """Returns a surface that follows the skull, at `gaps` from the top down to the band."""
    t = making.steps(10, 6)[:, None]
    spokes = skull().outwards(band(making, sides, level))
    return skull().along(AXIS + t[..., None] * (spokes - AXIS), spline(gaps, len(t))[:, None])


def creased_crown(making: Making, height: float) -> Surface:
    profile = [
        (0, height),
        (0.5, height + 0.002),
        (0.84, height - 0.008),
        (0.95, height / 2),
        (1, 0),
    ]
    points = turned(making, profile, 11)
    x, up = points[..., 0], -below_band(points)
    crease = 0.016 * np.exp(-((x / 0.028) ** 2)) * smoothstep(up, 0.8 * height, height)
    pinch = 0.25 * smoothstep(up, 0.03, height) * smoothstep(points[..., 2], -0.03, 0.05)
    return shell(points - crease[..., None] * AXIS - (x * pinch)[..., None] * LEFT, CLOTH)


def brim(making: Making, width: float, rise: ArrayLike) -> list[Surface]:
    """Returns a brim whose edge is `rise` above the band, at each angle round it."""
    t = np.array([0, 0.5, 1] if making.resolution < 0.7 else [0, 0.35, 0.7, 1])
    points = turned(making, [(0.99 + width / 0.09 * step, 0) for step in t])
    points += np.multiply.outer(t**2, np.broadcast_to(rise, points.shape[1]))[..., None] * AXIS
    return [sheet(points, CLOTH, closed=True), piping(points[-1], 0.0026, CLOTH)]


def piping(ring: Floats, radius: float, paint: Paint, sides: int = 3) -> Surface:
    """Returns a cord round a closed ring, which gives an edge its thickness."""
    heading = unit(np.roll(ring, -1, axis=0) - np.roll(ring, 1, axis=0))
    outward, angles = unit(reject(ring - ring.mean(axis=0), heading)), circle(sides)[:, None, None]
    section = np.cos(angles) * outward + np.sin(angles) * np.cross(outward, heading)
    grid, section = (
        np.concatenate([one, one[:1]])[::-1] for one in (ring + radius * section, section)
    )
    return sheet(grid, paint, closed=True, normals=section)


def ribbon(making: Making, height: float, paint: Paint) -> Surface:
    return shell(turned(making, [(0.97, height), (1.025, height), (1.035, 0)]), paint)


def peak(making: Making, reach: float, gap: float, paint: Paint) -> list[Surface]:
    across = np.linspace(-1, 1, 2 * making.count(6) + 1)
    ring = band(making, 64, 0.005, gap)
    front = np.concatenate([ring[-(len(ring) // 5) :], ring[: len(ring) // 5 + 1]])
    root = resampled(front[None], (across + 1) / 2)[0]
    out = reach * np.cos(across * np.pi / 2).clip(0) ** 0.5
    edge = root + np.outer(out, FORWARD) - np.outer(out * (0.12 + 0.3 * across**2), UP)
    rim = tube(edge, 0.0028, UP, 4, paint)
    return [sheet(np.stack([root, (root + edge) / 2 + 0.002 * UP, edge]), paint), rim]
