"""A lock of hair: a row of overlapping balls along a path, in the head's frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from avatar_engine.figure.head import SKULL_CENTRE, SKULL_RADII
from avatar_engine.geometry.arrays import Floats, length, reject, smoothstep, unit
from avatar_engine.geometry.volume import Volume

Drape = Callable[[Floats], Floats]
"""Takes the path of a hanging lock, and moves it out of the shoulders."""

_SPACING = 0.004
_CURLS = {"wavy": (0.062, 0.0065, 0.003), "curly": (0.03, 0.008, 0.008)}
"""By curl: the length of one period, and how far it swings to the side and outwards."""
_HALO = 0.008


@dataclass(frozen=True, eq=False)
class Lock:
    centres: Floats
    radii: Floats


def lock_along(
    path: Floats, radii: tuple[float, ...], curl: str = "straight", phase: float = 0
) -> Lock:
    """Returns a lock that follows a path. `radii` are evenly spread from the root to the tip."""
    travelled = np.concatenate([[0], length(np.diff(path, axis=0)).cumsum()])
    steps = np.linspace(0, travelled[-1], math.ceil(travelled[-1] / _SPACING) + 2)
    centres = np.stack([np.interp(steps, travelled, axis) for axis in path.T], axis=1)
    sizes = np.interp(steps, np.linspace(0, travelled[-1], len(radii)), radii)
    if curl == "straight":
        return Lock(centres, sizes)
    heading = unit(np.gradient(centres, axis=0))
    outward = unit(reject(outwards(centres), heading))
    sideways = np.cross(heading, outward)
    if curl == "coily":
        angle = phase + 2.4 * np.arange(len(steps))[:, None]
        puffs = centres + 0.009 * (np.sin(angle) * sideways + (0.6 + np.cos(angle)) * outward)
        return Lock(puffs[::2], np.full(len(steps), 0.0115)[::2])
    period, swing, rise = _CURLS[curl]
    angle = (phase + 2 * math.pi * steps / period)[:, None]
    away = swing * np.sin(angle) * sideways + rise * (1 + np.cos(angle)) * outward
    return Lock(centres + away * smoothstep(steps, 0, 0.02)[:, None], np.maximum(sizes, 0.0065))


def outwards(points: Floats) -> Floats:
    """Returns unit directions away from the skull, which are horizontal below it."""
    offset = (points - SKULL_CENTRE) / np.square(SKULL_RADII)
    offset[..., 1] *= points[..., 1] > -0.06
    return unit(offset)


def on_skull(points: Floats, height: Floats | float = 0) -> Floats:
    """Projects points onto the skull, or to a height above it."""
    rays = unit((points - SKULL_CENTRE) / SKULL_RADII)
    return SKULL_CENTRE + rays * (np.add(SKULL_RADII, np.asarray(height)[..., None]))


def spread_over_skull(count: int) -> Floats:
    """Returns points spread evenly over the skull, on a Fibonacci spiral."""
    heights = 1 - 2 * (np.arange(count) + 0.5) / count
    angles, widths = np.arange(count) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - heights**2)
    rays = np.stack([widths * np.sin(angles), heights, widths * np.cos(angles)], axis=1)
    return SKULL_CENTRE + rays * SKULL_RADII


def add_locks(volume: Volume, locks: list[Lock]) -> None:
    """Adds the locks' spheres to a distance volume, in place."""
    axes, shape = [axis.ravel() for axis in volume.xyz], volume.values.shape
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
