"""Hats, each turned about the band where it meets the head."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.scalp import Making
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import (
    Paint,
    Surface,
    ball,
    circle,
    eased,
    resampled,
    sheet,
    spline,
    tube,
)
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, smoothstep, unit

GAP = 0.008
"""How far a hat's band is from the skull, which leaves room for flattened hair."""
AXIS = unit(UP - 0.22 * FORWARD)
_MIDDLE = np.array([0, 0.029, -0.01])
CLOTH, DARKER = Paint(tiles.plain(), "headwear"), Paint(tiles.plain(), "headwear", 0.6)
GOLD, _WHITE, _NAVY = (Paint(tiles.plain(), code) for code in ("#d9ab35", "#f2f0ea", "#27345a"))

Profile = Sequence[tuple[float, float]]
"""From the top down: a width, as a multiple of the band's, and a height above the band."""


def below_band(points: Floats, level: float = 0) -> Floats:
    return level - (points - _MIDDLE) @ AXIS


def band(making: Making, sides: int = 32, level: ArrayLike = 0, gap: float = GAP) -> Floats:
    """Returns a ring round the head, from the front, that is `level` above a hat's usual band."""
    spokes = rays(np.degrees(_angles(making, sides)), 0)
    spokes = unit(spokes - np.outer(spokes @ AXIS, AXIS))
    ring = _MIDDLE + np.multiply.outer(level, AXIS) + 0.08 * spokes
    for _ in range(5):
        ring = ring - (skull().height(ring) - gap)[..., None] * spokes
    # A band keeps its own oval, and does not follow the hollows of the temples.
    return np.asarray(
        (np.roll(ring, 1, -2) + 2.1 * ring + np.roll(ring, -1, -2) - 0.1 * _MIDDLE) / 4
    )


def _angles(making: Making, sides: int = 32) -> Floats:
    return circle(2 * making.count(sides / 2, 7))


def _turned(making: Making, profile: Profile, rows: int = 0, sides: int = 32) -> Floats:
    """Turns a profile about the axis, through `rows` smoothed points if that is given."""
    widths, heights = (spline(profile, making.count(rows, 5)) if rows else np.array(profile)).T
    spokes = band(making, sides) - _MIDDLE
    # Whatever is wider than the band grows by the same amount all round.
    grown = (
        spokes * widths.clip(0, 1)[:, None, None]
        + 0.09 * np.multiply.outer(widths - 1, unit(spokes)) * (widths > 1)[:, None, None]
    )
    return np.asarray(_MIDDLE + grown + heights[:, None, None] * AXIS)


def _shell(points: Floats, paint: Paint, repeats: int = 2) -> Surface:
    return sheet(skull().clear_of(points, GAP - 0.002), paint, closed=True, repeats=repeats)


def _dome(making: Making, gaps: Sequence[float], level: float = 0, sides: int = 32) -> Floats:
    """Returns a surface that follows the skull, at `gaps` from the top down to the band."""
    t = making.steps(10, 6)[:, None]
    spokes = skull().outwards(band(making, sides, level))
    return skull().along(AXIS + t[..., None] * (spokes - AXIS), spline(gaps, len(t))[:, None])


def _brim(making: Making, width: float, rise: ArrayLike, paint: Paint = CLOTH) -> list[Surface]:
    """Returns a brim whose edge is `rise` above the band, at each angle round it."""
    t = np.array([0, 0.5, 1] if making.resolution < 0.7 else [0, 0.35, 0.7, 1])
    points = _turned(making, [(0.99 + width / 0.09 * step, 0) for step in t])
    points += np.multiply.outer(t**2, np.broadcast_to(rise, points.shape[1]))[..., None] * AXIS
    return [sheet(points, CLOTH, closed=True), piping(points[-1], 0.0026, paint)]


def piping(ring: Floats, radius: float, paint: Paint, sides: int = 3) -> Surface:
    """Returns a cord round a closed ring, which gives an edge its thickness."""
    loop = np.concatenate([ring, ring[:1]])
    return tube(loop, radius, unit(loop - ring.mean(axis=0)), sides, paint)


def _ribbon(making: Making, height: float, paint: Paint) -> Surface:
    return _shell(_turned(making, [(0.97, height), (1.025, height), (1.035, 0)]), paint)


def _peak(making: Making, reach: float, gap: float) -> list[Surface]:
    across = np.linspace(-1, 1, 2 * making.count(6) + 1)
    ring = band(making, 64, 0.005, gap)
    front = np.concatenate([ring[-(len(ring) // 5) :], ring[: len(ring) // 5 + 1]])
    root = resampled(front[None], (across + 1) / 2)[0]
    out = reach * np.cos(across * np.pi / 2).clip(0) ** 0.5
    edge = root + np.outer(out, FORWARD) - np.outer(out * (0.2 + 0.22 * across**2), UP)
    paint = Paint(tiles.plain(), "headwear", 0.8)
    rim = tube(edge, 0.0028, UP, 4, paint)
    return [sheet(np.stack([root, (root + edge) / 2 + 0.002 * UP, edge]), paint), rim]


def cap(making: Making) -> list[Surface]:
    crown = _dome(making, (0.013, 0.014, 0.014, GAP), sides=36)
    button = ball(crown[0, 0], (0.008, 0.004, 0.008), 6, DARKER)
    return [
        _shell(crown, Paint(tiles.panel(), "headwear"), 12),
        button,
        *_peak(making, 0.066, GAP - 0.002),
    ]


def beanie(making: Making) -> list[Surface]:
    knit = Paint(tiles.ribbed(5), "headwear")
    crown = _dome(making, (0.032, 0.025, 0.015, GAP), 0.01)
    levels, gaps = (0.03, 0.03, 0.01, -0.007, -0.009), (0.011, 0.018, 0.018, 0.015, 0.005)
    cuff = np.stack([band(making, 32, *at) for at in zip(levels, gaps, strict=True)])
    return [
        _shell(crown, knit, 16),
        sheet(cuff, Paint(knit.tile, "headwear", 0.9), closed=True, repeats=16),
    ]


def _creased_crown(making: Making, height: float) -> Surface:
    profile = [
        (0, height),
        (0.5, height + 0.002),
        (0.84, height - 0.008),
        (0.95, height / 2),
        (1, 0),
    ]
    points = _turned(making, profile, 11)
    x, up = points[..., 0], -below_band(points)
    crease = 0.016 * np.exp(-((x / 0.028) ** 2)) * smoothstep(up, 0.8 * height, height)
    pinch = 0.25 * smoothstep(up, 0.03, height) * smoothstep(points[..., 2], -0.03, 0.05)
    return _shell(points - crease[..., None] * AXIS - (x * pinch)[..., None] * LEFT, CLOTH)


def brimmed(making: Making) -> list[Surface]:
    rise = -0.003 - 0.009 * np.cos(_angles(making))
    return [
        _creased_crown(making, 0.108),
        _ribbon(making, 0.024, Paint(tiles.plain(), "headwear", 0.4)),
        *_brim(making, 0.056, rise),
    ]


def cowboy(making: Making) -> list[Surface]:
    rise = 0.062 * np.sin(_angles(making)) ** 2 - 0.012
    return [
        _creased_crown(making, 0.122),
        _ribbon(making, 0.014, DARKER),
        *_brim(making, 0.082, rise),
    ]


def top_hat(making: Making) -> list[Surface]:
    wall = _turned(making, [(1.07, 0.15), (1, 0.1), (0.985, 0.05), (1, 0)])
    lid = _turned(making, [(0, 0.153), (1.07, 0.15)])
    ribbon = _ribbon(making, 0.028, Paint(tiles.plain(), "#a02c38"))
    rise = 0.02 * np.sin(_angles(making)) ** 2 - 0.003
    return [_shell(wall, CLOTH), _shell(lid, CLOTH), ribbon, *_brim(making, 0.042, rise)]


def wizard(making: Making) -> list[Surface]:
    cone = _turned(making, [(0, 0.27), (0.2, 0.21), (0.45, 0.14), (0.8, 0.07), (1, 0)], 12)
    bend = (-below_band(cone) / 0.27).clip(0)[..., None] ** 4
    cone += bend * (0.06 * LEFT - 0.03 * FORWARD - 0.035 * UP)
    rise = 0.008 * np.sin(3 * _angles(making)) - 0.01
    stars = Paint(tiles.starry(), "headwear")
    return [_shell(cone, stars, 6), _ribbon(making, 0.014, GOLD), *_brim(making, 0.08, rise)]


def pirate(making: Making) -> list[Surface]:
    corner = np.abs(np.cos(1.5 * _angles(making, 36)))
    t = np.linspace(0, 1, 4)[:, None]
    flare = (1 - corner) ** 1.5
    base = band(making, 36)
    brim = base + (0.026 + 0.062 * flare)[:, None] * np.sin(t * np.pi / 2)[..., None] * unit(
        base - _MIDDLE
    )
    brim += ((0.078 - 0.056 * flare) * t**1.6)[..., None] * AXIS
    # The skull and crossbones is on the turned-up side at the front.
    badge = brim[2, 0] + (0, 0.008, 0.005)
    bones = (
        badge + np.array([[(-0.019, y, 0), (0.019, -y, 0)] for y in (-0.009, 0.009)]) - 0.011 * UP
    )
    eyes = badge + np.array([(x, 0.002, 0.005) for x in (-0.0045, 0.0045)])
    return [
        _shell(_dome(making.finer(0.7), (0.016, 0.016, GAP)), CLOTH),
        sheet(brim, CLOTH, closed=True),
        piping(brim[-1], 0.0032, GOLD),
        ball(badge + 0.002 * UP, (0.012, 0.012, 0.005), making.count(8, 6), _WHITE),
        tube(bones, 0.0025, FORWARD, 4, _WHITE),
        ball(eyes, (0.003, 0.003, 0.001), 4, DARKER),
    ]


def brimless(making: Making) -> list[Surface]:
    profile = [(0, 0.097), (0.5, 0.093), (0.86, 0.078), (0.96, 0.05), (0.99, 0.025), (1, 0)]
    return [
        _shell(_turned(making, profile, 11), Paint(tiles.embroidered(0.58, 0.86), "headwear"), 32)
    ]


def beret(making: Making) -> list[Surface]:
    profile = [
        (0, 0.094),
        (0.6, 0.088),
        (1.12, 0.066),
        (1.3, 0.042),
        (1.16, 0.02),
        (1, 0.008),
        (1, 0),
    ]
    points = _turned(making, profile, 13)
    slump = smoothstep(-below_band(points), 0.008, 0.045)[..., None]
    points += slump * (0.016 * LEFT - 0.24 * points[..., :1] * UP)
    stalk = tube(
        points[0, 0] + np.outer((-0.003, 0.012, 0.013), AXIS), (0.003, 0.002, 0), LEFT, 4, CLOTH
    )
    return [_shell(points, CLOTH), stalk, piping(points[-1], 0.003, DARKER)]


def sailor(making: Making) -> list[Surface]:
    profile = [(0, 0.09), (0.6, 0.087), (1.1, 0.074), (1.24, 0.06), (1.1, 0.04), (0.98, 0.026)]
    ring = band(making)
    nape, t = ring[len(ring) // 2] + (0, 0.012, -0.003), np.linspace(0, 1, 4)[:, None, None]
    tails = [
        nape + t * (side * 0.022, -0.07, -0.025) + np.outer((0.008, -0.008), LEFT)
        for side in (-1, 1)
    ]
    badge = ball(ring[0] + 0.014 * AXIS + 0.003 * FORWARD, (0.008, 0.008, 0.003), 6, GOLD)
    return [
        _shell(_turned(making, profile, 11), CLOTH),
        _ribbon(making, 0.028, _NAVY),
        sheet(np.stack(tails), _NAVY),
        badge,
    ]


def chef(making: Making) -> list[Surface]:
    profile = [(0, 0.175), (0.7, 0.178), (1.25, 0.152), (1.33, 0.112), (1.12, 0.078), (0.96, 0.06)]
    puff = _turned(making, profile, 10, sides=48)
    spokes = puff - _MIDDLE + below_band(puff)[..., None] * AXIS
    pleats = 0.09 * (np.arange(puff.shape[1]) % 4 == 0)[:, None]
    return [
        _shell(puff - pleats * spokes, CLOTH),
        _shell(_turned(making, [(0.96, 0.062), (1.02, 0.06), (1.01, 0.03), (1, 0)]), CLOTH),
    ]


def helmet(making: Making) -> list[Surface]:
    shell = _dome(making, (0.025, 0.023, 0.019, 0.015))
    lip = band(making, 32, -0.003, 0.022)
    arch = skull().along(rays(0, np.linspace(30, 168, making.count(12, 6))))
    t = np.linspace(0, 1, len(arch))
    arch = skull().onto(arch, eased((0.013, 0.022, 0.024, 0.022, 0.013), t))
    ridge = tube(arch, 0.014, skull().outwards(arch), 6, CLOTH, 0.5)
    rim = np.stack([shell[-1], lip, band(making, 32, -0.004, 0.003)])
    return [
        _shell(shell, CLOTH),
        sheet(rim, CLOTH, closed=True),
        ridge,
        *_peak(making, 0.034, 0.018),
    ]


def wrap(making: Making) -> list[Surface]:
    """Returns a turban, whose turns of cloth cross above the forehead."""
    angles, folds = (
        _angles(making, 28),
        Paint(tiles.shaded(0.66, 1, 1.06, 0.9, 1.03, 0.7), "headwear"),
    )
    surfaces, count = (
        [_shell(_dome(making.finer(0.6), (0.034, 0.028, 0.016, GAP)), CLOTH)],
        making.count(8, 4),
    )
    across = np.linspace(1, -1, making.count(4, 3))[:, None]
    for turn in range(count):
        rise, side = turn // 2 / (count // 2), 1 - 2 * (turn % 2)
        middle = (
            19 + 50 * rise + (1 - 0.6 * rise) * (15 * np.cos(angles) + 11 * side * np.sin(angles))
        )
        middle -= 5 * np.sin(angles) ** 2 * (1 - rise)
        gaps = 0.012 + 0.022 * np.sin(1.9 * rise + 0.15) + 0.009 * (1 - across**2) - 0.003 * across
        points = skull().along(
            rays(np.degrees(angles), middle + 96 / count * across), gaps + 0.001 * side
        )
        surfaces.append(sheet(points, folds, closed=True))
    return surfaces


def crown(making: Making) -> list[Surface]:
    base = band(making.finer(1 / making.resolution), 32, 0.022, 0.012)
    spokes = unit(base - base.mean(axis=0))
    points = 0.03 + 0.032 * np.abs(np.arange(len(base)) % 4 - 2)[:, None] / 2
    top = base + points * (AXIS + 0.22 * spokes)
    sides = making.count(6, 4)
    jewels = (base + 0.017 * AXIS + 0.004 * spokes)[::4]
    return [
        sheet(
            np.stack([top, base + 0.02 * (AXIS + 0.15 * spokes), base]),
            Paint(tiles.shaded(1.2, 1, 0.85), "headwear"),
            closed=True,
        ),
        piping(base[:: 1 + (making.resolution < 0.7)], 0.004, CLOTH),
        ball(top[::4], 0.005, 4, CLOTH),
        ball(jewels[::2], 0.0075, sides, Paint(tiles.plain(), "#c2283c")),
        ball(jewels[1::2], 0.0075, sides, Paint(tiles.plain(), "#2f62c4")),
    ]


def headband(making: Making) -> list[Surface]:
    levels, gaps = (0.025, 0.023, 0.003, 0.001), (0.002, GAP + 0.001, GAP + 0.001, 0.001)
    rings = np.stack([band(making, 32, *at) for at in zip(levels, gaps, strict=True)])
    return [sheet(rings, Paint(tiles.ribbed(5), "headwear"), closed=True, repeats=16)]
