"""What each of the 478 points is, and the square that the networks see of a face.

The order is that of MediaPipe's face mesh. Left and right are the picture's.
"""

import numpy as np
from numpy.typing import NDArray

from models.vision.faces import Frame

Points = NDArray[np.float64]
"""[478, (x, y, depth)]. Depth grows away from the camera, in the units of x and y."""

COUNT = 478
OUTER_EYE_CORNERS = [33, 263]
IRISES = [468, 473]
NOSE_TIP = 4
MOUTH_CORNERS = [61, 291]
EYES = [
    *(33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7),
    *(263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249),
]
LIPS = [
    *(61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146),
    *(78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95),
]
BROWS = [
    *(70, 63, 105, 66, 107, 55, 65, 52, 53, 46),
    *(300, 293, 334, 296, 336, 285, 295, 282, 283, 276),
]
NOSE = [168, 197, 4, 2, 98, 327, 129, 358, 48, 278]
OUTLINE = [
    *(10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377),
    *(152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109),
]
KEYS = [*EYES[::2], *IRISES, *LIPS[:20:2], 0, 17, *LIPS[20::5], 81, 311, 402, 178]
KEYS += [*BROWS[0:10:2], *BROWS[10::2], *NOSE, *OUTLINE[::2]]
"""The points that the networks look for. The rest follow from these."""

TIGHT = Frame(0.5 + 0.5j, 0.56)
"""The part of a FairFace-style crop that holds the face alone."""


def frame_of(points: Points) -> Frame:
    """Returns the FairFace-style square round a face, in the points' own units."""
    five = points[[*IRISES, NOSE_TIP, *MOUTH_CORNERS]]
    return Frame.around(five[:, 0] + 1j * five[:, 1])


def into(frame: Frame, points: Points) -> Points:
    """Converts points in a picture to points in a frame's crop, in units of its side."""
    places = frame.locate(points[:, 0] + 1j * points[:, 1])
    return np.column_stack([places.real, places.imag, points[:, 2] / abs(frame.edge)])


def out_of(frame: Frame, points: Points) -> Points:
    """Undoes `into`."""
    places = frame.centre + frame.edge * (points[:, 0] - 0.5 + 1j * (points[:, 1] - 0.5))
    return np.column_stack([places.real, places.imag, points[:, 2] * abs(frame.edge)])


def eye_span(points: Points) -> float:
    """Returns the distance between the eyes' outer corners, which a turn of the head keeps."""
    return float(np.linalg.norm(np.subtract(*points[OUTER_EYE_CORNERS])))
