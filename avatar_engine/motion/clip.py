"""Motion on an avatar's own skeleton."""

from dataclasses import dataclass

from avatar_engine.geometry.arrays import Floats


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    times: Floats
    """The time of each frame, in seconds."""
    rotations: Floats
    """Each bone's rotation from rest, in the world: [frames, bones, 3, 3]."""
    root: Floats
    """The position of the hips: [frames, 3]."""
