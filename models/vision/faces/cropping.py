"""From a photo's bytes to the upright crop of its face."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from models.common.errors import InputError
from models.vision.faces.finding import (
    CHECK_SIDE,
    SEARCH_SIDES,
    UPRIGHT_SCORE,
    WHOLE_PICTURE,
    Face,
    Frame,
    detect,
    find_faces,
    shrunk,
)
from models.vision.photos import open_photo

_OTHER_TURNS = (1, 2, 3)
_GLANCE_SIDE = 96
_LIKELY_SCORE = 0.86
"""Below this, a sighting may be no face at all, and the real one elsewhere in the picture."""
_LEAST_TURNED_SCORE = 0.8
_LEAD = 0.01
"""Most photos are upright, so another turn must win by this much."""

CROP_SIDE = 448
_SIDE_FOR_TINY_FACES = 1440
_DECODED_SIDE = 960
_SHARP_ENOUGH_SIDE = 300
_LEAST_SHARE_WITH_HAIR = 0.27
"""Of the crop's area. A FairFace crop with padding 0.25 covers 0.18 of one with padding 1.25."""


def turned(picture: Image.Image, turns: int) -> Image.Image:
    """Turned anticlockwise by so many right angles, with no loss."""
    return picture.rotate(90 * turns, expand=True) if turns else picture


def turns_to_upright(picture: Image.Image, faces: Sequence[Face]) -> int:
    """How many turns the picture needs, given what `find_faces` found in it as it lies."""
    score = faces[0].score if faces else 0
    if score >= UPRIGHT_SCORE:
        return 0
    tried = set(_OTHER_TURNS)
    if faces:
        frame = faces[0].frame
        small = shrunk(picture, math.ceil(_GLANCE_SIDE / abs(frame.edge)))  # quicker than `cut` is
        tried = _better_turns(frame.cut(small, _GLANCE_SIDE))
        if score < _LIKELY_SCORE:
            tried |= _better_turns(shrunk(picture, min(SEARCH_SIDES)), score)
    scores = {0: max(_LEAST_TURNED_SCORE, score + _LEAD)}
    for turns in sorted(tried):
        if (found := find_faces(turned(picture, turns))) and not found[0].is_cut_off:
            scores[turns] = found[0].score
    return max(scores, key=scores.__getitem__)


def turns_of_crop(crop: Image.Image) -> int:
    """The same for a FairFace crop, which needs no search unless a glance leaves a doubt."""
    small = shrunk(crop, _GLANCE_SIDE)
    if (score := _best_score(small)) >= UPRIGHT_SCORE or not _better_turns(small, score):
        return 0
    return turns_to_upright(crop, find_faces(crop))


def _better_turns(small: Image.Image, score: float | None = None) -> set[int]:
    """The turns in which a face beats the score, or else what the picture scores as it lies."""
    score = _best_score(small) if score is None else score
    return {turns for turns in _OTHER_TURNS if _best_score(turned(small, turns)) > score}


def _best_score(small: Image.Image) -> float:
    return max((face.score for face in detect(small, max(small.size))), default=0)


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
