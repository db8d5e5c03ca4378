"""The hats of trades, uniforms and stories."""

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.hat_shapes import (
    AXIS,
    CLOTH,
    DARKER,
    GAP,
    GOLD,
    MIDDLE,
    WHITE,
    angles_of,
    band,
    below_band,
    brim,
    creased_crown,
    dome,
    peak,
    piping,
    ribbon,
    shell,
    turned,
)
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import rays
from avatar_engine.figure.on_head.surfaces import (
    Paint,
    Surface,
    ball,
    eased,
    sheet,
    spline,
    tube,
)
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, reject, unit

_NAVY, _BLACK = Paint(tiles.plain(), "#27345a"), Paint(tiles.plain(), "#1d1c20")


def cowboy(making: Making) -> list[Surface]:
    rise = 0.062 * np.sin(angles_of(making)) ** 2 - 0.012
    return [
        creased_crown(making, 0.122),
        ribbon(making, 0.014, DARKER),
        *brim(making, 0.082, rise),
    ]


def top_hat(making: Making) -> list[Surface]:
    wall = turned(making, [(1.07, 0.15), (1, 0.1), (0.985, 0.05), (1, 0)])
    lid = turned(making, [(0, 0.153), (1.07, 0.15)])
    silk = ribbon(making, 0.028, Paint(tiles.plain(), "#a02c38"))
    rise = 0.02 * np.sin(angles_of(making)) ** 2 - 0.003
    return [shell(wall, CLOTH), shell(lid, CLOTH), silk, *brim(making, 0.042, rise)]


def _bent_cone(making: Making, height: float, bend: Floats) -> Floats:
    profile = [(0, height), (0.25, 0.8 * height), (0.52, 0.58 * height), (0.83, 0.07), (1, 0)]
    cone = turned(making, profile, 12, sides=24)
    return np.asarray(cone + (-below_band(cone) / height).clip(0)[..., None] ** 4 * bend)


def wizard(making: Making) -> list[Surface]:
    cone = _bent_cone(making, 0.27, 0.06 * LEFT - 0.03 * FORWARD - 0.035 * UP)
    rise = 0.008 * np.sin(3 * angles_of(making)) - 0.01
    stars = Paint(tiles.starry(), "headwear")
    return [shell(cone, stars, 6), ribbon(making, 0.014, GOLD), *brim(making, 0.08, rise)]


def pirate(making: Making) -> list[Surface]:
    corner = np.abs(np.cos(1.5 * angles_of(making, 36)))
    t = np.linspace(0, 1, 4)[:, None]
    flare = (1 - corner) ** 1.5
    base = band(making, 36)
    sides = base + (0.026 + 0.062 * flare)[:, None] * np.sin(t * np.pi / 2)[..., None] * unit(
        base - MIDDLE
    )
    sides += ((0.078 - 0.056 * flare) * t**1.6)[..., None] * AXIS
    # The skull and crossbones is on the turned-up side at the front.
    badge = sides[2, 0] + (0, 0.008, 0.005)
    bones = (
        badge + np.array([[(-0.019, y, 0), (0.019, -y, 0)] for y in (-0.009, 0.009)]) - 0.011 * UP
    )
    eyes = badge + np.array([(x, 0.002, 0.005) for x in (-0.0045, 0.0045)])
    return [
        shell(dome(making.finer(0.7), (0.016, 0.016, GAP)), CLOTH),
        sheet(sides, CLOTH, closed=True),
        piping(sides[-1], 0.0032, GOLD),
        ball(badge + 0.002 * UP, (0.012, 0.012, 0.005), making.count(8, 6), WHITE),
        tube(bones, 0.0025, FORWARD, 4, WHITE),
        ball(eyes, (0.003, 0.003, 0.001), 4, DARKER),
    ]


def _flat_top(making: Making) -> list[Surface]:
    """Returns a uniform cap's flared top, and the badge on its band."""
    profile = [(0, 0.09), (0.6, 0.087), (1.1, 0.074), (1.24, 0.06), (1.1, 0.04), (0.98, 0.026)]
    badge = ball(band(making)[0] + 0.018 * AXIS + 0.003 * FORWARD, (0.009, 0.009, 0.003), 6, GOLD)
    return [shell(turned(making, profile, 11), CLOTH), badge]


def peaked(making: Making) -> list[Surface]:
    return [*_flat_top(making), ribbon(making, 0.028, _BLACK), *peak(making, 0.045, GAP, _BLACK)]


def sailor(making: Making) -> list[Surface]:
    ring, t = band(making), np.linspace(0, 1, 4)[:, None, None]
    knot = ring[len(ring) // 2] + (0, 0.012, -0.003) + np.outer((0.008, -0.008), LEFT)
    tails = np.stack([knot + t * (side * 0.022, -0.07, -0.025) for side in (-1, 1)])
    return [*_flat_top(making), ribbon(making, 0.028, _NAVY), sheet(tails, _NAVY)]


def mortarboard(making: Making) -> list[Surface]:
    middle = MIDDLE + 0.094 * AXIS
    corners = 0.17 * reject(rays((0, 90, 180, 270), 0), AXIS)
    board = middle + np.stack([0 * corners, corners, corners - 0.006 * AXIS])
    edge = middle + (corners[0] + corners[1]) / 2 * 1.03
    cord = np.stack([middle, edge, edge - 0.04 * UP, edge - 0.045 * UP, edge - 0.09 * UP])
    tassel = tube(cord + 0.003 * AXIS, (0.002, 0.002, 0.002, 0.006, 0.008), LEFT - FORWARD, 5, GOLD)
    base = turned(making, [(0.75, 0.092), (0.93, 0.05), (1, 0)], 6)
    return [
        shell(base, CLOTH),
        sheet(board[:2], CLOTH, closed=True),
        sheet(board[1:], DARKER, closed=True),
        tassel,
    ]


def santa(making: Making) -> list[Surface]:
    cone = _bent_cone(making, 0.19, 0.11 * LEFT - 0.015 * FORWARD - 0.115 * UP)
    fur = piping(band(making, 24, 0.012, 0.014), 0.017, WHITE, making.count(7, 5))
    return [shell(cone, CLOTH), fur, ball(cone[0, 0], 0.021, making.count(10, 6), WHITE)]


def viking(making: Making) -> list[Surface]:
    t = making.steps(9, 5)
    curve = spline([(0.068, 0.062, -0.01), (0.135, 0.095, -0.005), (0.14, 0.17, 0.005)], len(t))
    ivory = Paint(tiles.shaded(0.8, 1, 1), "#eee2c4")
    horn = tube(curve, eased((0.023, 0.019, 0.012, 0), t), FORWARD, making.count(8, 5), ivory)
    rim = ribbon(making, 0.022, Paint(tiles.plain(), "#8a6a3a"))
    return [shell(dome(making, (0.03, 0.017, 0.01, GAP)), CLOTH), rim, horn, horn.mirrored()]


def chef(making: Making) -> list[Surface]:
    profile = [(0, 0.175), (0.7, 0.178), (1.25, 0.152), (1.33, 0.112), (1.12, 0.078), (0.96, 0.06)]
    puff = turned(making, profile, 10, sides=48)
    spokes = puff - MIDDLE + below_band(puff)[..., None] * AXIS
    pleats = 0.09 * (np.arange(puff.shape[1]) % 4 == 0)[:, None]
    return [
        shell(puff - pleats * spokes, CLOTH),
        shell(turned(making, [(0.96, 0.062), (1.02, 0.06), (1.01, 0.03), (1, 0)]), CLOTH),
    ]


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
