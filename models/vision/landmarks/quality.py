"""Whether a photo shows a face well enough for its pixels to be put on a 3D head."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.spatial.transform import Rotation

from models.vision.landmarks.layout import TIGHT, Points, eye_span, frame_of

MIN_EYE_SPAN = 56
MAX_DEGREES = 28
MIN_SHARPNESS = 0.25
MAX_LEVEL = 222
"""A face whose median grey is lighter than this, of 255, has lost its skin to the light."""
_SIDE = 196
_FEATURES = np.s_[50:150, 50:146]
"""The part of a tight crop that holds the eyes, the nose and the mouth."""


def flaw_of(picture: Image.Image, points: Points, frontal: Points, scale: float) -> str | None:
    """Returns a sentence that names the photo's worst flaw, if it has one.

    `scale` is how many of the photo's own pixels one of the picture's stands for.
    """
    if (span := eye_span(points) * scale) < MIN_EYE_SPAN:
        return (
            f"The face is too small: its eyes span {int(span)} pixels, "
            f"and at least {MIN_EYE_SPAN} are needed."
        )
    yaw, pitch = turn(points, frontal)
    if abs(yaw) > MAX_DEGREES:
        return "The face is turned too far away from the camera."
    if abs(pitch) > MAX_DEGREES:
        return f"The face is tilted too far {'down' if pitch > 0 else 'up'}."
    if np.median(_tight_grey(picture, points)[_FEATURES]) > MAX_LEVEL:
        return "The face is overexposed."
    if sharpness(picture, points) < MIN_SHARPNESS:
        return "The face is too blurred."
    return None


def turn(points: Points, frontal: Points) -> tuple[float, float]:
    """Returns the head's yaw and pitch in degrees, relative to a face that looks straight ahead."""
    rotation = Rotation.align_vectors(points - points.mean(0), frontal - frontal.mean(0))[0]
    _, yaw, pitch = rotation.as_euler("ZYX", degrees=True)
    return float(yaw), float(pitch)


def sharpness(picture: Image.Image, points: Points) -> float:
    """Returns how much of the features' edges a blur takes away, in the most blurred direction.

    The face is first brought to one size, and the result is a ratio, so neither the photo's size
    nor its contrast counts.
    """
    grey = _tight_grey(picture, points)
    angles = np.radians([0, 45, 90, 135])

    def edges(blur: float) -> Points:
        down, across = (
            slope[_FEATURES].ravel() for slope in np.gradient(gaussian_filter(grey, blur))
        )
        along = np.outer(np.cos(angles), across) + np.outer(np.sin(angles), down)
        return np.asarray(np.sqrt((along**2).mean(1)) + 1e-6)

    return float((1 - edges(2.5) / edges(0.7)).min())


def _tight_grey(picture: Image.Image, points: Points) -> Points:
    frame = frame_of(points / max(picture.size)).compose(TIGHT)
    return np.asarray(frame.cut(picture.convert("L"), _SIDE), float)
