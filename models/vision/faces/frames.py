"""The square round a face that FairFace crops to.

A point is the complex number x + iy, with y down, in units of the picture's longest side. So it
holds at any resolution, and one multiplication both turns and scales.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

TEMPLATE = np.array(
    [0.4196 + 0.4107j, 0.5714 + 0.4107j, 0.4955 + 0.5045j, 0.4330 + 0.5714j, 0.5625 + 0.5759j]
)
"""Where YuNet puts the eyes, nose and mouth corners in FairFace's crops: the median of 803."""

_MIDDLE = 0.5 + 0.5j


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

    @property
    def fills_picture(self) -> bool:
        """As closely as about 49 in 50 of FairFace's own crops do, by each of three measures."""
        return (
            abs(self.centre - _MIDDLE) < 0.09
            and abs(math.log(abs(self.edge))) < 0.3
            and abs(cmath.phase(self.edge)) < math.radians(12)
        )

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


WHOLE_PICTURE = Frame(_MIDDLE, 1)
