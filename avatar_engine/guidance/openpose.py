"""The skeleton picture that an OpenPose ControlNet was trained on."""

import colorsys
import math
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw

from avatar_engine.geometry.arrays import Floats, dot, unit
from avatar_engine.geometry.cameras import Camera

ORDER = (
    *("nose", "neck", "right_shoulder", "right_elbow", "right_wrist", "left_shoulder"),
    *("left_elbow", "left_wrist", "right_hip", "right_knee", "right_ankle", "left_hip"),
    *("left_knee", "left_ankle", "right_eye", "left_eye", "right_ear", "left_ear"),
)
_LIMBS = (
    *((1, 2), (1, 5), (2, 3), (3, 4), (5, 6), (6, 7), (1, 8), (8, 9), (9, 10), (1, 11)),
    *((11, 12), (12, 13), (1, 0), (0, 14), (14, 16), (0, 15), (15, 17)),
)
_COLOURS = [
    np.array(colorsys.hsv_to_rgb(number / len(ORDER), 1, 255)) for number in range(len(ORDER))
]
_LIMB_BRIGHTNESS = 0.6
_RADIUS = 4 / 512
_FACINGS = {
    "nose": ((0, 0, 1), 105),
    "left_eye": ((0.45, 0, 1), 85),
    "right_eye": ((-0.45, 0, 1), 85),
    "left_ear": ((1, 0, 0), 115),
    "right_ear": ((-1, 0, 0), 115),
}
"""Which way each keypoint faces, and from how many degrees off that it can still be seen."""


def visible_keypoints(keypoints: Mapping[str, Floats], camera: Camera) -> dict[str, Floats]:
    """Drops the face's hidden keypoints, which would ask for a second face on the head's back."""
    seen = {**keypoints, "neck": (keypoints["left_shoulder"] + keypoints["right_shoulder"]) / 2}
    for name, (facing, widest) in _FACINGS.items():
        if dot(unit(facing), unit(camera.position - seen[name])) < math.cos(math.radians(widest)):
            del seen[name]
    return seen


def pose_picture(keypoints: Mapping[str, Floats], camera: Camera, size: int) -> Image.Image:
    seen = visible_keypoints(keypoints, camera)
    projected = camera.project(np.stack(list(seen.values())), size)
    points = {
        ORDER.index(name): complex(column, row)
        for name, (column, row, depth) in zip(seen, projected, strict=True)
        if depth > 0 and 0 <= column < size and 0 <= row < size
    }
    picture, radius = Image.new("RGB", (size, size)), max(1, _RADIUS * size)
    draw, angles = ImageDraw.Draw(picture), np.linspace(0, 2 * math.pi, 48)
    for colour, (start, end) in zip(_COLOURS, _LIMBS, strict=False):
        if start in points and end in points and (half := (points[end] - points[start]) / 2):
            ellipse = 1 + np.cos(angles) + 1j * radius / abs(half) * np.sin(angles)
            outline = [(point.real, point.imag) for point in points[start] + half * ellipse]
            draw.polygon(outline, _ink(colour * _LIMB_BRIGHTNESS))
    for number, point in points.items():
        draw.circle((point.real, point.imag), radius, _ink(_COLOURS[number]))
    return picture


def _ink(colour: Floats) -> tuple[int, ...]:
    return tuple(np.rint(colour).astype(int).tolist())
