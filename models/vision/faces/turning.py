"""Telling from its face that a picture lies on its side or its head, where no EXIF tag says so.

YuNet puts upright landmarks even on a face that is not, so only its scores can tell. A face that
scores high settles it at no cost. A doubtful one is glanced at, small, in all four turns, and the
whole picture is searched again only in the turns that do better.
"""

import math
from collections.abc import Sequence

from PIL import Image

from models.vision.faces.finding import (
    SEARCH_SIDES,
    UPRIGHT_SCORE,
    Face,
    detect,
    find_faces,
    shrunk,
)

_OTHER_TURNS = (1, 2, 3)
_GLANCE_SIDE = 96
_LIKELY_SCORE = 0.86
"""Below this, a sighting may be no face at all, and the real one elsewhere in the picture."""
_LEAST_TURNED_SCORE = 0.8
_LEAD = 0.01
"""Most photos are upright, so another turn must win by this much."""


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
