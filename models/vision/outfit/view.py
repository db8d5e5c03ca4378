"""The part of a photo in which a face's body must lie, and what the parser finds there.

Lengths are in frames: sides of the face's FairFace-style crop, about 40 cm on an adult. Below the
face, the hips are at about 1.6 frames, the knees at 2.5 and the floor at 3.7.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from models.vision.colours.spaces import Floats
from models.vision.outfit.parsing import COLUMNS, FRAMING, ROWS, Parsing, parse

Box = tuple[float, float, float, float]

_ABOVE, _BELOW = 0.5, 4.6
_LEAST_BELOW = 3.0
"""A photo that ends sooner is padded, since a closer view would cut off the arms."""
_HALF_WIDTH, _ARMS_REACH = 0.5, 0.8
ZOOM = 2


@dataclass(frozen=True)
class BodyView:
    picture: Image.Image
    """The box, at ZOOM times the parser's size."""
    parsing: Parsing
    patch: float
    """The side of a patch, in frames."""
    off_axis: Floats
    """How far each patch is from the middle of the body. It is infinite beyond the photo."""
    room: float
    """How far the photo goes on below the face."""

    @classmethod
    def of(cls, photo: Image.Image, centre: complex, side: float) -> "BodyView":
        """Looks under the face whose frame has this centre and side, in pixels."""
        box = body_box(centre, side, photo.height)
        parsing, step = parse(np.asarray(cut(photo, box))), (box[2] - box[0]) / COLUMNS
        off_axis = _off_axis(1 - parsing.covers["background"], step / side)
        # What the photo's edge cuts through is often taken for a hem.
        off_axis[box[1] + step * (np.arange(ROWS) + 0.9) > photo.height] = np.inf
        room = (photo.height - centre.imag) / side
        return cls(cut(photo, box, ZOOM), parsing, step / side, off_axis, room)

    def mask(self, covers: str, places: str = "") -> Floats:
        """Returns the chance that each patch is this person's, with such a cover and place.

        Both are names, with spaces between them.
        """
        reach = _ARMS_REACH if "arm" in places else _HALF_WIDTH
        mask = np.exp(-((self.off_axis / reach) ** 4))
        for maps, names in ((self.parsing.covers, covers), (self.parsing.places, places)):
            mask = mask * (sum(maps[name] for name in names.split()) if names else 1)
        return mask

    def area(self, covers: str, places: str = "") -> float:
        """Returns the area of a mask in square frames, less the faint guesses all over a photo."""
        mask = self.mask(covers, places)
        return float(mask[mask > 0.15].sum() * self.patch**2)


def body_box(centre: complex, side: float, photo_height: float) -> Box:
    """Returns the box, of the parser's proportions, under a face's frame. All are in pixels."""
    below = min(_BELOW * side, max(_LEAST_BELOW * side, photo_height - centre.imag))
    half_width = (_ABOVE * side + below) * FRAMING.width / FRAMING.height / 2
    top, bottom = centre.imag - _ABOVE * side, centre.imag + below
    return centre.real - half_width, top, centre.real + half_width, bottom


def cut(picture: Image.Image, box: Box, zoom: int = 1) -> Image.Image:
    """Returns the box at a multiple of the parser's size. It is zero beyond the picture."""
    left, top, right, bottom = map(round, box)
    size = zoom * FRAMING.width, zoom * FRAMING.height
    return picture.crop((left, top, right, bottom)).resize(size, Image.Resampling.BILINEAR)


def _off_axis(person: Floats, patch: float) -> Floats:
    """Follows the body down from the face by mean shift, so that a neighbour is left aside."""
    across = patch * (np.arange(COLUMNS) - (COLUMNS - 1) / 2)
    rows = []
    for row in person:
        rows.append(across)
        near = row * np.exp(-((across / _HALF_WIDTH) ** 2))
        across = across - near @ across / (near.sum() + 1)
    return abs(np.array(rows))
