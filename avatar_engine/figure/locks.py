"""A lock of hair: a row of overlapping balls along a path, in the head's frame."""

import math
from dataclasses import dataclass

import numpy as np

from avatar_engine.figure.head import SKULL_CENTRE, SKULL_RADII
from avatar_engine.geometry.arrays import Floats, across, length, ramp, unit
from avatar_engine.geometry.volume import Volume

_SPACING = 0.004
_CURLS = {"wavy": (0.062, 0.0065, 0.003), "curly": (0.03, 0.008, 0.008)}
"""The length of one turn, and how far it swings to the side and outwards."""
_HALO = 0.008


@dataclass(frozen=True, eq=False)
class Lock:
    centres: Floats
    radii: Floats


def lock_along(
    path: Floats, radii: tuple[float, ...], curl: str = "straight", phase: float = 0
) -> Lock:
    """`radii` are evenly spread from the root to the tip."""
    travelled = np.concatenate([[0], length(np.diff(path, axis=0)).cumsum()])
    steps = np.linspace(0, travelled[-1], math.ceil(travelled[-1] / _SPACING) + 2)
    centres = np.stack([np.interp(steps, travelled, axis) for axis in path.T], axis=1)
    sizes = np.interp(steps, np.linspace(0, travelled[-1], len(radii)), radii)
    if curl == "straight":
        return Lock(centres, sizes)
    heading = unit(np.gradient(centres, axis=0))
    outward = unit(across(outwards(centres), heading))
    sideways = np.cross(heading, outward)
    if curl == "coily":
        turn = phase + 2.4 * np.arange(len(steps))[:, None]
        puffs = centres + 0.009 * (np.sin(turn) * sideways + (0.6 + np.cos(turn)) * outward)
        return Lock(puffs[::2], np.full(len(steps), 0.0115)[::2])
    period, swing, rise = _CURLS[curl]
    turn = (phase + 2 * math.pi * steps / period)[:, None]
    away = swing * np.sin(turn) * sideways + rise * (1 + np.cos(turn)) * outward
    return Lock(centres + away * ramp(steps, 0, 0.02)[:, None], np.maximum(sizes, 0.0065))


def outwards(points: Floats) -> Floats:
    """Away from the skull, and level below it."""
    apart = (points - SKULL_CENTRE) / np.square(SKULL_RADII)
    apart[..., 1] *= points[..., 1] > -0.06
    return unit(apart)


def on_skull(points: Floats, height: Floats | float = 0) -> Floats:
    rays = unit((points - SKULL_CENTRE) / SKULL_RADII)
    return SKULL_CENTRE + rays * (np.add(SKULL_RADII, np.asarray(height)[..., None]))


def spread_over_skull(count: int) -> Floats:
    heights = 1 - 2 * (np.arange(count) + 0.5) / count
    turns, widths = np.arange(count) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - heights**2)
    rays = np.stack([widths * np.sin(turns), heights, widths * np.cos(turns)], axis=1)
    return SKULL_CENTRE + rays * SKULL_RADII


def add_locks(volume: Volume, locks: list[Lock]) -> None:
    axes, shape = [axis.ravel() for axis in volume.place], volume.values.shape
    for lock in locks:
        reach = (lock.radii + _HALO)[:, None]
        lows, highs = (
            np.ceil((edge - volume.origin) / volume.step).clip(0, shape).astype(int).tolist()
            for edge in (lock.centres - reach, lock.centres + reach)
        )
        balls = zip(lock.centres.tolist(), lock.radii.tolist(), lows, highs, strict=True)
        for centre, radius, low, high in balls:
            window = tuple(map(slice, low, high))
            x, y, z = ((axes[at][window[at]] - centre[at]) ** 2 for at in range(3))
            ball = np.sqrt(x[:, None, None] + y[:, None] + z) - radius
            np.minimum(volume.values[window], ball, out=volume.values[window])
