"""Everyday hats."""

from itertools import product

import numpy as np

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.hat_shapes import (
    AXIS,
    CLOTH,
    DARKER,
    GAP,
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
from avatar_engine.figure.on_head.skull import rays, skull
from avatar_engine.figure.on_head.surfaces import (
    Paint,
    Surface,
    ball,
    eased,
    sheet,
    tube,
)
from avatar_engine.geometry.arrays import LEFT, UP, smoothstep


def cap(making: Making) -> list[Surface]:
    top = dome(making, (0.013, 0.014, 0.014, GAP), sides=36)
    button = ball(top[0, 0], (0.008, 0.004, 0.008), 6, DARKER)
    visor = peak(making, 0.074, GAP - 0.002, Paint(tiles.plain(), "headwear", 0.8))
    return [shell(top, Paint(tiles.panel(), "headwear"), 12), button, *visor]


def beanie(making: Making) -> list[Surface]:
    knit = Paint(tiles.ribbed(5), "headwear")
    crown = dome(making, (0.032, 0.025, 0.015, GAP), 0.01)
    levels, gaps = (0.03, 0.03, 0.01, -0.007, -0.009), (0.011, 0.018, 0.018, 0.015, 0.005)
    cuff = np.stack([band(making, 32, *at) for at in zip(levels, gaps, strict=True)])
    return [
        shell(crown, knit, 16),
        sheet(cuff, Paint(knit.tile, "headwear", 0.9), closed=True, repeats=16),
    ]


def brimmed(making: Making) -> list[Surface]:
    rise = -0.003 - 0.009 * np.cos(angles_of(making))
    return [
        creased_crown(making, 0.108),
        ribbon(making, 0.024, Paint(tiles.plain(), "headwear", 0.4)),
        *brim(making, 0.056, rise),
    ]


def brimless(making: Making) -> list[Surface]:
    profile = [(0, 0.097), (0.5, 0.093), (0.86, 0.078), (0.96, 0.05), (0.99, 0.025), (1, 0)]
    return [shell(turned(making, profile, 11), CLOTH, 32)]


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
    points = turned(making, profile, 13)
    slump = smoothstep(-below_band(points), 0.008, 0.045)[..., None]
    points += slump * (0.016 * LEFT - 0.24 * points[..., :1] * UP)
    stalk = tube(
        points[0, 0] + np.outer((-0.003, 0.012, 0.013), AXIS), (0.003, 0.002, 0), LEFT, 4, CLOTH
    )
    return [shell(points, CLOTH), stalk, piping(points[-1], 0.003, DARKER)]


def helmet(making: Making) -> list[Surface]:
    hull = dome(making, (0.025, 0.023, 0.019, 0.015))
    lip = band(making, 32, -0.003, 0.022)
    arch = skull().along(rays(0, np.linspace(30, 168, making.count(12, 6))))
    t = np.linspace(0, 1, len(arch))
    arch = skull().onto(arch, eased((0.013, 0.022, 0.024, 0.022, 0.013), t))
    ridge = tube(arch, 0.014, skull().outwards(arch), 6, CLOTH, 0.5)
    rim = np.stack([hull[-1], lip, band(making, 32, -0.004, 0.003)])
    return [
        shell(hull, CLOTH),
        sheet(rim, CLOTH, closed=True),
        ridge,
        *peak(making, 0.034, 0.018, CLOTH),
    ]


def wrap(making: Making) -> list[Surface]:
    """Returns a turban, whose turns of cloth cross above the forehead."""
    folds = Paint(tiles.shaded(0.66, 1, 1.06, 0.9, 1.03, 0.7), "headwear")
    surfaces = [shell(dome(making.finer(0.6), (0.034, 0.028, 0.016, GAP)), CLOTH)]
    angles, pairs = angles_of(making, 28), making.count(4, 2)
    across = np.linspace(1, -1, making.count(4, 3))[:, None]
    for rise, side in product(np.arange(pairs) / pairs, (1, -1)):
        tilt = (1 - 0.6 * rise) * (15 * np.cos(angles) + 11 * side * np.sin(angles))
        middle = 19 + 50 * rise + tilt - 5 * np.sin(angles) ** 2 * (1 - rise)
        gaps = 0.012 + 0.022 * np.sin(1.9 * rise + 0.15) + 0.009 * (1 - across**2) - 0.003 * across
        directions = rays(np.degrees(angles), middle + 48 / pairs * across)
        surfaces.append(sheet(skull().along(directions, gaps + 0.001 * side), folds, closed=True))
    return surfaces


def headband(making: Making) -> list[Surface]:
    levels, gaps = (0.025, 0.023, 0.003, 0.001), (0.002, GAP + 0.001, GAP + 0.001, 0.001)
    rings = np.stack([band(making, 32, *at) for at in zip(levels, gaps, strict=True)])
    return [sheet(rings, Paint(tiles.ribbed(5), "headwear"), closed=True, repeats=16)]
