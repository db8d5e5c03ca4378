"""From a photo's bytes to the upright crop of its face."""

from dataclasses import dataclass

from PIL import Image

from models.common.errors import InputError
from models.vision.faces.finding import (
    CHECK_SIDE,
    SEARCH_SIDES,
    UPRIGHT_SCORE,
    Face,
    detect,
    find_faces,
)
from models.vision.faces.frames import WHOLE_PICTURE, Frame
from models.vision.faces.turning import turned, turns_to_upright
from models.vision.photos import open_photo

CROP_SIDE = 448

_SIDE_FOR_TINY_FACES = 1440
_DECODED_SIDE = 960
_SHARP_ENOUGH_SIDE = 300
_LEAST_SHARE_WITH_HAIR = 0.27
"""Of the crop's area. A FairFace crop with padding 0.25 covers 0.18 of one with padding 1.25."""


@dataclass(frozen=True)
class FaceCrop:
    picture: Image.Image
    frame: Frame
    """In the photo, once that is upright."""
    faces: int
    took_largest: bool
    turns: int
    """How many right angles the photo was turned by, anticlockwise."""
    lacks_hair: bool
    """The photo ends so near the face that most of the crop is padding."""


@dataclass(frozen=True)
class _Search:
    picture: Image.Image
    faces: list[Face]
    cropped_to: Face | None = None
    """The face of which the picture is a FairFace crop already."""


def crop_face(photo: bytes) -> FaceCrop:
    """The largest whole face; a photo that already is a FairFace crop comes back as it is."""
    search = _search(photo, 0)
    if turns := turns_to_upright(search.picture, search.faces):
        search = _search(photo, turns)
    picture, faces = search.picture, search.faces
    if not faces:
        raise InputError("No face was found in the photo.", "no_face")
    took_largest = faces[0].is_cut_off or not any(face.is_cut_off for face in faces)
    if search.cropped_to:
        took_largest = took_largest and search.cropped_to.is_same_as(faces[0])
        return FaceCrop(picture, WHOLE_PICTURE, len(faces), took_largest, turns, False)
    frame = faces[0].frame
    side = abs(frame.edge) * max(picture.size)
    lacks_hair = picture.width * picture.height < _LEAST_SHARE_WITH_HAIR * side**2
    if max(picture.size) in (_DECODED_SIDE, _SIDE_FOR_TINY_FACES) and side < _SHARP_ENOUGH_SIDE:
        picture = turned(open_photo(photo, round(CROP_SIDE / abs(frame.edge))), turns)
    crop = frame.cut(picture, CROP_SIDE)
    return FaceCrop(crop, frame, len(faces), took_largest, turns, lacks_hair)


def _search(photo: bytes, turns: int) -> _Search:
    picture = turned(open_photo(photo, _DECODED_SIDE), turns)
    seen = detect(picture, CHECK_SIDE) if picture.width == picture.height else []
    filling = [face for face in seen if face.frame.fills_picture]
    faces = find_faces(picture, confirmed=[face for face in filling if face.score >= UPRIGHT_SCORE])
    if not faces and max(picture.size) > max(SEARCH_SIDES):
        picture = turned(open_photo(photo, _SIDE_FOR_TINY_FACES), turns)
        faces = find_faces(picture, [_SIDE_FOR_TINY_FACES])
    cropped_to = next((face for face in filling if any(map(face.is_same_as, faces))), None)
    return _Search(picture, faces, cropped_to)
