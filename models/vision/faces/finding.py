"""Detecting the faces in a picture, and the square round each that FairFace crops to.

A point is the complex number x + iy, with y down, in units of the picture's longest side. So it
holds at any resolution, and one multiplication both rotates and scales.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models.vision.faces.yunet import load_detector

TEMPLATE = np.array(
    [0.4196 + 0.4107j, 0.5714 + 0.4107j, 0.4955 + 0.5045j, 0.4330 + 0.5714j, 0.5625 + 0.5759j]
)
"""Where YuNet puts the eyes, nose and mouth corners in FairFace's crops: the median of 803."""

Landmarks = NDArray[np.complex128]
"""The eyes, the nose's tip and the mouth's corners, each pair from the picture's left."""

_MIDDLE = 0.5 + 0.5j

SEARCH_SIDES = (160, 640)  # YuNet is surest of faces 20 to 300 px wide
CHECK_SIDE = 224
UPRIGHT_SCORE = 0.9
"""YuNet also sees faces that lie on their side or head, but hardly ever scores one so high."""
_MAX_CANDIDATES = 10
_MIN_FRACTION_INSIDE = 0.75
"""This is well over a half, because YuNet's box covers little more than what it can see."""


@dataclass(frozen=True)
class Frame:
    """A square in a picture."""

    centre: complex
    edge: complex
    """The square's top edge, as a vector from left to right."""

    @classmethod
    def around(cls, landmarks: Landmarks) -> "Frame":
        """Fits the similarity transform that takes the template to the landmarks."""
        found, wanted = landmarks - landmarks.mean(), TEMPLATE - TEMPLATE.mean()
        # The ratio of spreads, unlike a least-squares scale, does not shrink on a profile.
        side = np.linalg.norm(found) / np.linalg.norm(wanted)
        edge = cmath.rect(side, cmath.phase(np.vdot(wanted, found)))
        return cls(complex(landmarks.mean() + edge * (_MIDDLE - TEMPLATE.mean())), edge)

    @property
    def fills_picture(self) -> bool:
        """Whether it fits the picture as well as 49 in 50 FairFace crops do, by each measure."""
        return (
            abs(self.centre - _MIDDLE) < 0.09
            and abs(math.log(abs(self.edge))) < 0.3
            and abs(cmath.phase(self.edge)) < math.radians(12)
        )

    def compose(self, inner: "Frame") -> "Frame":
        """Converts a frame that was found in this frame's crop to one in the whole picture."""
        return Frame(self.centre + self.edge * (inner.centre - _MIDDLE), self.edge * inner.edge)

    def locate(self, points: Landmarks) -> Landmarks:
        """Converts points in the whole picture to points in this frame's crop."""
        return _MIDDLE + (points - self.centre) / self.edge

    def cut(self, picture: Image.Image, side: int) -> Image.Image:
        """Resamples the square. It is black where the frame leaves the picture, as in FairFace."""
        shrink = side / (abs(self.edge) * max(picture.size))
        if shrink < 1:  # an affine transform only samples, so it would turn hair into noise
            size = max(1, round(picture.width * shrink)), max(1, round(picture.height * shrink))
            picture = picture.resize(size, Image.Resampling.BICUBIC)
        step = self.edge * max(picture.size) / side
        corner = (self.centre - self.edge * _MIDDLE) * max(picture.size)
        matrix = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
        return picture.transform(
            (side, side), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC
        )


WHOLE_PICTURE = Frame(_MIDDLE, 1)


@dataclass(frozen=True)
class Face:
    frame: Frame
    size: float
    """The side of a square as large as the face's box."""
    score: float
    landmarks: Landmarks = field(compare=False)
    """Where they lie in the frame's crop."""
    is_cut_off: bool = False
    """Whether much of it lies outside the picture. This is set only after `_redetected`."""

    @property
    def is_confident(self) -> bool:
        # A picture has far more small patches than large ones, so more that look like a face.
        return self.score >= (0.7 if self.size > 0.15 else 0.82)

    @property
    def landmarks_in_picture(self) -> Landmarks:
        return self.frame.centre + self.frame.edge * (self.landmarks - _MIDDLE)

    def is_same_as(self, other: "Face") -> bool:
        return abs(self.frame.centre - other.frame.centre) < 0.4 * max(self.size, other.size)


def find_faces(
    picture: Image.Image, sides: Iterable[int] = SEARCH_SIDES, confirmed: Sequence[Face] = ()
) -> list[Face]:
    """Returns the largest whole face, or else the largest that is cut off, and then the others.

    The picture is searched once at each of the `sides`. `confirmed` are faces that have been
    detected in their own crop already.
    """
    sides = sorted({min(side, max(picture.size)) for side in sides})
    candidates = _distinct([face for side in sides for face in detect(picture, side)])
    cut_off: list[Face] = []
    for position, candidate in enumerate(candidates[:_MAX_CANDIDATES]):
        seen = next(filter(candidate.is_same_as, confirmed), None)
        if seen := seen or _redetected(picture, candidate):
            score = (seen.score + candidate.score) / 2
            face = replace(seen, score=score, is_cut_off=_is_cut_off(seen, picture))
            if not face.is_cut_off:
                smaller = [other for other in candidates[position + 1 :] if other.is_confident]
                return [face, *cut_off, *smaller]
            cut_off.append(face)
    return cut_off


def shrunk(picture: Image.Image, side: int) -> Image.Image:
    if max(picture.size) > side:
        picture = picture.copy()
        picture.thumbnail((side, side), Image.Resampling.BILINEAR)
    return picture


def detect(picture: Image.Image, side: int) -> list[Face]:
    """Returns every detection, confident or not, in the picture shrunk to `side`."""
    small = shrunk(picture, side)
    # YuNet halves the picture five times, and needs something to be left.
    pixels = np.zeros((max(small.height, 32), max(small.width, 32), 3), np.uint8)
    pixels[: small.height, : small.width] = np.asarray(small)[..., ::-1]
    faces = []
    for row in load_detector()(pixels):
        landmarks = (row[4:14:2] + 1j * row[5:14:2]) / max(small.size)
        if (frame := Frame.around(landmarks)).edge:
            size = math.sqrt(abs(row[2] * row[3])) / max(small.size)
            faces.append(Face(frame, size, row[14], frame.locate(landmarks)))
    return faces


def _distinct(faces: list[Face]) -> list[Face]:
    """Keeps the best detection of each face (non-maximum suppression), the largest first."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.score):
        if not any(face.is_same_as(other) for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -face.size)


def _redetected(picture: Image.Image, candidate: Face) -> Face | None:
    """Detects a face again in its own crop, for better landmarks and fewer false faces."""
    frame = candidate.frame
    seen = (
        replace(face, frame=frame.compose(face.frame), size=face.size * abs(frame.edge))
        for face in detect(frame.cut(picture, CHECK_SIDE), CHECK_SIDE)
    )
    confident = [face for face in seen if face.is_confident and face.is_same_as(candidate)]
    return max(confident, key=lambda face: face.score, default=None)


def _is_cut_off(face: Face, picture: Image.Image) -> bool:
    centre = np.array([face.frame.centre.real, face.frame.centre.imag])
    to_edge = np.minimum(centre, np.divide(picture.size, max(picture.size)) - centre)
    return bool((0.5 + to_edge / face.size).clip(0, 1).prod() < _MIN_FRACTION_INSIDE)
