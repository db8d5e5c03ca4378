"""What covers both the head and the neck: a hijab, a shawl, a hood and closed helmets.

Each is one sheet that runs from the opening for the face to a hem. It is given as five lines from
the opening to the hem: over the top of the head, three down its left side, and under the chin.
A line is six points, each as x, y and z in millimetres.
"""

import numpy as np
from scipy import ndimage
from scipy.interpolate import CubicSpline

from avatar_engine.figure.on_head import tiles
from avatar_engine.figure.on_head.hat_shapes import CLOTH, DARKER, GOLD, WHITE, piping
from avatar_engine.figure.on_head.making import Making
from avatar_engine.figure.on_head.skull import jaw, rays, shoulders, skull, wrapped_head
from avatar_engine.figure.on_head.surfaces import (
    MIRROR,
    Paint,
    Surface,
    ball,
    circle,
    eased,
    sheet,
    spline,
    tube,
)
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, mix, smoothstep, unit
from avatar_engine.geometry.paths import resampled

FITTED_VEILS = ("hijab", "knight")
"""Those that leave no hair to be seen."""
VEILS = (*FITTED_VEILS, "hood", "shawl", "space_helmet")

_HIJAB = """
      0   68   84    0  120   10    0   84 -105    0   -5 -138    0 -110 -112    0 -245 -150
     52   34   66   70   66    0   68   28  -76   64  -45  -94   66 -120  -86  115 -220 -125
     67  -25   44   78  -22    5   88  -45  -22   88  -85  -28   94 -130  -30  150 -185  -40
     52  -86   54   66  -98   42   72 -120   36   76 -148   34   84 -182   30  110 -240   35
      0 -117   72    0 -132   68    0 -155   66    0 -185   64    0 -228   64    0 -295   74
"""
_SHAWL = """
      0  104   62    0  124  -10    0   75 -110    0  -20 -130    0 -140 -132    0 -310 -160
     70   58   54   78   68  -10   70   25  -85   68  -55 -100   85 -150 -105  130 -285 -135
     94  -35   38  102  -35    0  104  -65  -25  110 -110  -35  135 -158  -35  180 -200  -35
     76 -135   38   92 -140   25  102 -155   20  112 -180   20  122 -220   30  135 -280   50
      0 -195   48    0 -215   56    0 -238   62    0 -265   70    0 -295   80    0 -330   90
"""
_HOOD = """
      0   92   98    0  130   15    0  102 -100    0    0 -148    0 -105 -128    0 -190 -122
     72   55   80   84   72    5   76   38  -85   70  -40 -112   64 -115  -98   72 -178  -98
     95  -30   58  108  -28   12  108  -50  -25  100  -90  -40   88 -132  -40  100 -168  -40
     66 -118   52   80 -118   32   84 -128   15   80 -145    6   70 -165    2   68 -195    2
      0 -172   36    0 -180   38    0 -188   36    0 -197   32    0 -206   26    0 -218   18
"""
_HELM = """
      0   34  106    0  116   45    0  104  -80    0    5 -126    0  -85 -108    0 -165 -128
     56   28   84   74   66   20   68   48  -65   64  -25  -88   56  -95  -78   82 -160  -95
     76  -25   56   92  -18   18   98  -35  -12   92  -70  -22   82 -110  -25  118 -158  -30
     56  -88   72   66  -96   54   68 -112   36   64 -130   22   62 -150   16   82 -190   22
      0 -100  106    0 -120  100    0 -136   74    0 -152   50    0 -175   40    0 -215   48
"""
_OFF_SHOULDERS = 0.021


def _spanned(
    making: Making, net: str, gap: float, rows: int, sides: int, slant: float = 0
) -> Floats:
    """Returns a smooth sheet through a net, at least `gap` off the head: [rows, sides, 3].

    With `slant` its rows lie lower on one side, as the turns of a scarf do.
    """
    left = np.array(net.split(), float).reshape(5, -1, 3) / 1000
    lines = np.concatenate([left, left[-2::-1] * MIRROR])
    around = CubicSpline(np.linspace(0, 2 * np.pi, len(lines)), lines, bc_type="periodic")
    angles, t = -circle(2 * making.count(sides / 2, 8)), making.steps(rows, 10)
    points = spline(around(angles).swapaxes(0, 1), 40)
    for _ in range(3):
        points[1:-1] = ndimage.gaussian_filter(
            points, (1, 0.5, 0), mode=("nearest", "wrap", "wrap")
        )[1:-1]
        points = shoulders().clear_of(wrapped_head().clear_of(points, gap), _OFF_SHOULDERS)
    # The hem settles onto the clothes.
    settled = shoulders().onto(points, 0.6 * _OFF_SHOULDERS)
    points = mix(points, settled, smoothstep(np.linspace(0, 1, len(points)), 0.82, 1)[:, None])
    fractions = t + slant * np.outer(np.sin(angles), np.sin(np.pi * t))
    return resampled(points.swapaxes(0, 1), fractions).swapaxes(0, 1)


def _folded(points: Floats, folds: int, depths: Floats) -> Floats:
    ridges = np.abs(np.sin(np.pi * folds * np.linspace(0, 1, len(points))))[:, None]
    normals = unit(np.cross(*np.gradient(points, axis=(0, 1))))
    return points + (depths * ridges)[..., None] * normals


def hijab(making: Making) -> list[Surface]:
    points = _spanned(making, _HIJAB, 0.007, 21, 40, 0.13)
    # The opening lies on the face, where the rest is stretched over the ears and the chin.
    points[0] = mix(
        skull().onto(points[0], 0.004), jaw().onto(points[0], 0.003), points[0, :, 1] < -0.05
    )
    points = _folded(points, 5, 0.002 + 0.006 * smoothstep(points[..., 1], -0.03, -0.15))
    cloth = sheet(points, Paint(tiles.folded(5), "headwear"), closed=True)
    brow = skull().along(
        rays(np.linspace(-60, 60, making.count(13, 7)), np.array([[42], [31], [19]])), 0.0025
    )
    undercap = sheet(brow, Paint(tiles.plain(), "headwear", 0.66))
    return [cloth, piping(points[0], 0.003, CLOTH), undercap]


def shawl(making: Making) -> list[Surface]:
    points = _spanned(making, _SHAWL, 0.015, 21, 36, 0.08)
    points = _folded(points, 5, 0.002 + 0.006 * smoothstep(points[..., 1], 0, -0.17))
    border = Paint(tiles.embroidered(0.045, 0.94), "headwear")
    return [sheet(points, border, closed=True, repeats=36), piping(points[0], 0.0028, GOLD)]


def hood(making: Making) -> list[Surface]:
    points = _spanned(making, _HOOD, 0.016, 14, 32)
    throat = points[0, points.shape[1] // 2]
    cord = throat + np.array([(0.022, 0.006, 0.004), (0.025, -0.04, 0.012), (0.026, -0.1, 0.03)])
    string = tube(shoulders().clear_of(cord, 0.026), 0.0026, LEFT, 4, WHITE)
    lining = sheet(mix(points[:4], (0, -0.03, 0), 0.05)[::-1], DARKER, closed=True)
    cloth = sheet(points, CLOTH, closed=True)
    return [cloth, lining, piping(points[0], 0.0075, CLOTH, 5), string, string.mirrored()]


def knight(making: Making) -> list[Surface]:
    points = _spanned(making, _HELM, 0.012, 15, 28)
    plates = Paint(tiles.shaded(*[1.05] * 10, 0.7, 1.1, 1, 0.7, 1.1, 1), "headwear")
    bearings = np.linspace(-92, 92, 2 * making.count(6) + 1)
    # The visor is raised, so that the face can be seen to talk.
    reach = np.cos(np.radians(bearings) * 0.95)
    elevations = 18 + reach * np.array([[42], [26], [10]])
    beak = reach**3 * np.array([[0.006], [0.032], [0.012]])
    visor = wrapped_head().along(rays(bearings, elevations), 0.02 + beak)
    t = making.steps(10, 6)
    crest = spline([(0, 0.125, 0), (0, 0.18, -0.03), (0, 0.175, -0.11), (0, 0.07, -0.175)], len(t))
    feathers = Paint(tiles.sculpted(), "#b8303a")
    plume = tube(crest, eased((0.006, 0.024, 0.028, 0.02, 0.001), t), LEFT, 6, feathers, 0.6)
    return [
        sheet(points, plates, closed=True),
        piping(points[0], 0.004, GOLD),
        sheet(visor[:2], Paint(tiles.slotted(), "headwear", 1.1), repeats=12),
        sheet(visor[1:], CLOTH),
        plume,
    ]


def space_helmet(making: Making) -> list[Surface]:
    """Returns a globe whose visor is open, since a figure has no glass."""
    middle, radii = np.array([0, -0.008, -0.002]), np.array([0.128, 0.148, 0.142])
    angles = circle(2 * making.count(14, 8))[:, None]
    opening = np.radians(44 + 6 * np.sin(angles) ** 2 + 2 * np.cos(angles))
    back = opening + (np.pi - opening) * making.steps(11, 6)[:, None, None]
    around = np.sin(angles) * LEFT - np.cos(angles) * UP
    globe = middle + radii * (np.sin(back) * around + np.cos(back) * FORWARD)
    trim, padding = Paint(tiles.plain(), "#7d8794"), Paint(tiles.plain(), "#30343d")
    lining = sheet(mix(globe[::2], middle, 0.04)[::-1], padding, closed=True)
    hinge = ball(middle + 1.04 * radii * LEFT, (0.009, 0.034, 0.034), making.count(10, 6), trim)
    seal = piping(globe[0], 0.008, trim, making.count(5))
    return [sheet(globe, CLOTH, closed=True), lining, seal, hinge, hinge.mirrored()]
