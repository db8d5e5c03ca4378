"""A coloured surface."""

from collections.abc import Callable
from dataclasses import dataclass

from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.mesh import Mesh

AtPoints = Callable[[Floats], Floats]
"""[points, 3] → [points, 3]"""


@dataclass(frozen=True, eq=False)
class Piece:
    mesh: Mesh
    paint: AtPoints
    """sRGB from 0 to 1."""
    relief: AtPoints | None = None
    """Normals, where they hold more detail than the mesh."""
    detail: Floats | float = 1.0
    """How many more texels a metre it deserves: one number, or one for each face."""
    weights: Floats | None = None
    """[vertices, bones]. Without them it follows the body under it."""
