"""A pinhole camera that circles a target. Its picture is square, with row 0 on top."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avatar_engine.geometry.arrays import UP, Floats, unit


@dataclass(frozen=True)
class Camera:
    target: tuple[float, float, float]
    azimuth: float
    """The angle round the avatar in degrees: 0 is in front (+Z), and 90 is on its left (+X)."""
    elevation: float
    """The angle above the target, in degrees."""
    distance: float
    field_of_view: float
    """The angle from edge to edge, in degrees."""

    @classmethod
    def framing(
        cls, target: Floats, height: float, azimuth: float, elevation: float, field_of_view: float
    ) -> "Camera":
        """Returns a camera so far away that its view is `height` metres high at the target."""
        distance = height / 2 / math.tan(math.radians(field_of_view) / 2)
        x, y, z = map(float, target)
        return cls((x, y, z), azimuth, elevation, distance, field_of_view)

    @cached_property
    def axes(self) -> Floats:
        """The picture's right, its up, and the direction back towards the viewer, as rows."""
        yaw, pitch = math.radians(self.azimuth), math.radians(self.elevation)
        back = np.array(
            [math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)]
        )
        right = unit(np.cross(UP, back))
        return np.stack([right, np.cross(back, right), back])

    @property
    def position(self) -> Floats:
        return np.add(self.target, self.distance * self.axes[2])

    @property
    def height(self) -> float:
        """The height of the view at the target, in metres."""
        return 2 * self.distance * math.tan(math.radians(self.field_of_view) / 2)

    def project(self, points: Floats, size: int) -> Floats:
        """Maps points [points, 3] to column, row and depth.

        A pixel's centre is at its index + 0.5.
        """
        right, up, back = self.axes @ (points - self.position).T
        scale = size * self.distance / self.height / np.maximum(-back, 1e-6)
        return np.stack([size / 2 + right * scale, size / 2 - up * scale, -back], axis=1)

    def directions(self, size: int) -> Floats:
        """Returns a unit ray through each pixel: [rows × columns, 3]."""
        steps = ((np.arange(size) + 0.5) / size - 0.5) * self.height / self.distance
        right, up, back = self.axes
        return unit(steps[None, :, None] * right - steps[:, None, None] * up - back).reshape(-1, 3)
