"""Reading a figure's look from photos in this process, as the `tagbooth avatar` commands do."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from models.matching.files import choose_predictor
from models.matching.look import PhotoLook, look_of
from models.matching.subject import read_subject
from models.photos import read_photo_bytes
from models.predictor.runtime import open_predictor
from models.tags.errors import InputError


def look_of_photo(photo: Path, wished: Mapping[str, str]) -> PhotoLook:
    info = choose_predictor(None).info
    subject = read_subject(read_photo_bytes(photo), info.framing)
    return look_of([subject], open_predictor(info.folder).predict([subject.pixels]), wished)


def look_of_person(photos: Iterable[bytes]) -> PhotoLook:
    info, subjects = choose_predictor(None).info, []
    for photo in photos:
        with suppress(InputError):  # one that shows no face may still show the clothes
            subjects.append(read_subject(photo, info.framing))
    if not subjects:
        return PhotoLook({}, {}, ())
    prediction = open_predictor(info.folder).predict([subject.pixels for subject in subjects])
    return look_of(subjects, prediction, {})
