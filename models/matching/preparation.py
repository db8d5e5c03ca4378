"""Preparing a photo for the predictors: cropping its face, and sampling its colours."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from PIL import Image

from models.vision.colours.samples import Samples, sample_colours
from models.vision.encoding.framing import Framing, Pixels
from models.vision.faces import TEMPLATE, WHOLE_PICTURE, FaceCrop, crop_face
from models.vision.photos import open_photo, photo_size

_LARGEST_CROP_SIDE = 960


@dataclass(frozen=True, eq=False)
class PreparedPhoto:
    pixels: Mapping[Framing, Pixels]
    """The input of the predictors, for each framing that one of them uses."""
    samples: Samples
    faces: int | None = None
    """How many faces were found, or None if the caller had cropped the photo."""
    notes: tuple[str, ...] = ()
    side: float = math.inf
    """How many of the photo's own pixels lie along a side of the crop."""


def prepare_photo(
    photo: bytes, framings: Iterable[Framing], *, cropped: bool = False
) -> PreparedPhoto:
    def framed(picture: Image.Image) -> dict[Framing, Pixels]:
        return {framing: framing.pixels(picture) for framing in framings}

    if cropped:
        picture = open_photo(photo, _LARGEST_CROP_SIDE)
        return PreparedPhoto(framed(picture), sample_colours(picture, TEMPLATE))
    crop = crop_face(photo)
    samples = sample_colours(crop.picture, crop.landmarks)
    side = abs(crop.frame.edge) * max(photo_size(photo))
    return PreparedPhoto(framed(crop.picture), samples, crop.faces, _notes(crop), side)


def _notes(crop: FaceCrop) -> tuple[str, ...]:
    notes = []
    if crop.quarter_turns:
        lay = "upside down" if crop.quarter_turns == 2 else "on its side"
        notes.append(f"The photo was {lay}, and was turned upright.")
    if crop.faces > 1:
        taken = "the largest whole one"
        if crop.took_largest:
            taken = "the largest"
        elif crop.frame == WHOLE_PICTURE:
            taken = "the one that the photo is cropped to"
        notes.append(f"Found {crop.faces} faces and took {taken}.")
    if crop.lacks_hair:
        notes.append("The photo ends so near the face that it lacks most of the hair.")
    return tuple(notes)
