"""Reading a figure's look from photos in this process, as the `tagbooth avatar` commands do."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from models.common.errors import InputError
from models.matching.look import PhotoLook, look_of
from models.matching.subject import read_subject
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors, served_predictors
from models.vision.photos import read_photo_bytes


def look_of_photo(photo: Path, served: ServedPredictors, wished: Mapping[str, str]) -> PhotoLook:
    subject = read_subject(read_photo_bytes(photo), served.framings)
    return look_of([subject], [LocalPredictors(served).read(subject.pixels)], wished)


def look_of_person(photos: Iterable[bytes]) -> PhotoLook:
    served, subjects = served_predictors(), []
    for photo in photos:
        with suppress(InputError):  # one that shows no face may still show the clothes
            subjects.append(read_subject(photo, served.framings))
    if not subjects:
        return PhotoLook({}, {}, ())
    predictors = LocalPredictors(served)
    return look_of(subjects, [predictors.read(subject.pixels) for subject in subjects], {})
