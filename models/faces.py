"""Finding a photo's face, and cropping it as FairFace does with padding 1.25.

A point is the complex number x + iy, with y down, in units of the picture's longest side. So it
holds at any resolution, and one multiplication both turns and scales.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models.photos import open_photo
from models.tags.errors import InputError
from models.yunet import load_detector

CROP_SIDE = 448
TEMPLATE = np.array(
    [0.4196 + 0.4107j, 0.5714 + 0.4107j, 0.4955 + 0.5045j, 0.4330 + 0.5714j, 0.5625 + 0.5759j]
)
"""Where YuNet puts the eyes, nose and mouth corners in FairFace's crops: the median of 803."""

_MIDDLE = 0.5 + 0.5j
_SEARCH_SIDES = (160, 640)  # YuNet is surest of faces 20 to 300 px wide
_SIDE_FOR_TINY_FACES = 1440
_DECODED_SIDE = 960
_CHECK_SIDE = 224
_SHARP_ENOUGH_SIDE = 300
_MOST_CANDIDATES = 10


@dataclass(frozen=True)
class Frame:
    """A square in a picture."""

    centre: complex
    edge: complex
    """Its top edge, from left to right."""

    @classmethod
    def around(cls, landmarks: NDArray[np.complex128]) -> "Frame":
        """The square in which the landmarks lie as in the template."""
        found, wanted = landmarks - landmarks.mean(), TEMPLATE - TEMPLATE.mean()
        # The ratio of spreads, unlike a least-squares scale, does not shrink on a profile.
        side = np.linalg.norm(found) / np.linalg.norm(wanted)
        edge = cmath.rect(side, cmath.phase(np.vdot(wanted, found)))
        return cls(complex(landmarks.mean() + edge * (_MIDDLE - TEMPLATE.mean())), edge)

    def place(self, inner: "Frame") -> "Frame":
        """A frame found in this frame's crop → the same frame in the whole picture."""
        return Frame(self.centre + self.edge * (inner.centre - _MIDDLE), self.edge * inner.edge)

    def cut(self, picture: Image.Image, side: int) -> Image.Image:
        """Black where the frame leaves the picture, as in FairFace."""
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


@dataclass(frozen=True)
class Face:
    frame: Frame
    size: float
    """The side of a square as large as the face's box."""
    score: float

    @property
    def is_sure(self) -> bool:
        # A picture has far more small patches than large ones, so more that look like a face.
        return self.score >= (0.7 if self.size > 0.15 else 0.82)


@dataclass(frozen=True)
class FaceCrop:
    picture: Image.Image
    frame: Frame
    faces: int
    took_largest: bool


WHOLE_PICTURE = Frame(_MIDDLE, 1)


def crop_face(photo: bytes) -> FaceCrop:
    """The largest face; a photo that already is a FairFace crop comes back as it is."""
    picture = open_photo(photo, _DECODED_SIDE)
    faces = find_faces(picture)
    if not faces and max(picture.size) > max(_SEARCH_SIDES):
        picture = open_photo(photo, _SIDE_FOR_TINY_FACES)
        faces = find_faces(picture, [_SIDE_FOR_TINY_FACES])
    if not faces:
        raise InputError("No face was found in the photo.", "no_face")
    for face in _detect(picture, _CHECK_SIDE) if picture.width == picture.height else []:
        if _fills_picture(face.frame) and any(_same(face, found) for found in faces):
            return FaceCrop(picture, WHOLE_PICTURE, len(faces), _same(face, faces[0]))
    frame = faces[0].frame
    was_shrunk = max(picture.size) in (_DECODED_SIDE, _SIDE_FOR_TINY_FACES)
    if was_shrunk and abs(frame.edge) * max(picture.size) < _SHARP_ENOUGH_SIDE:
        picture = open_photo(photo, round(CROP_SIDE / abs(frame.edge)))
    return FaceCrop(frame.cut(picture, CROP_SIDE), frame, len(faces), True)


def find_faces(picture: Image.Image, sides: Iterable[int] = _SEARCH_SIDES) -> list[Face]:
    """Largest first. The picture is searched once at each of the `sides`."""
    sides = sorted({min(side, max(picture.size)) for side in sides})
    candidates = _distinct([face for side in sides for face in _detect(picture, side)])
    for position, candidate in enumerate(candidates[:_MOST_CANDIDATES]):
        if face := _looked_at_closely(picture, candidate):
            return [face, *(other for other in candidates[position + 1 :] if other.is_sure)]
    return []


def _detect(picture: Image.Image, side: int) -> list[Face]:
    small = picture.copy()
    small.thumbnail((side, side), Image.Resampling.BILINEAR)
    # YuNet halves the picture five times, and needs something to be left.
    pixels = np.zeros((max(small.height, 32), max(small.width, 32), 3), np.uint8)
    pixels[: small.height, : small.width] = np.asarray(small)[..., ::-1]
    faces = []
    for row in load_detector()(pixels):
        frame = Frame.around((row[4:14:2] + 1j * row[5:14:2]) / max(small.size))
        if frame.edge:
            faces.append(Face(frame, math.sqrt(abs(row[2] * row[3])) / max(small.size), row[14]))
    return faces


def _distinct(faces: list[Face]) -> list[Face]:
    """The surest sighting of each face, largest first."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.score):
        if not any(_same(face, other) for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -face.size)


def _same(one: Face, other: Face) -> bool:
    return abs(one.frame.centre - other.frame.centre) < 0.4 * max(one.size, other.size)


def _looked_at_closely(picture: Image.Image, candidate: Face) -> Face | None:
    """In its own crop, a face gives better landmarks, and a false one fades."""
    frame = candidate.frame
    seen = (
        Face(frame.place(face.frame), face.size * abs(frame.edge), face.score)
        for face in _detect(frame.cut(picture, _CHECK_SIDE), _CHECK_SIDE)
    )
    sure = [face for face in seen if face.is_sure and _same(face, candidate)]
    return max(sure, key=lambda face: face.score, default=None)


def _fills_picture(frame: Frame) -> bool:
    """As closely as about 49 in 50 of FairFace's own crops do, by each of these three measures."""
    return (
        abs(frame.centre - _MIDDLE) < 0.09
        and abs(math.log(abs(frame.edge))) < 0.3
        and abs(cmath.phase(frame.edge)) < math.radians(12)
    )
