"""Limits of a 3D avatar's request, which the site, the model server and the engine share."""

from models.common.errors import InputError

MAX_PROMPT_LENGTH = 2000
MAX_PERSON_PHOTOS = 60
"""The most photos of one person that a request may hold."""


def check_photo_count(count: int) -> None:
    if count > MAX_PERSON_PHOTOS:
        raise InputError(
            f"Give at most {MAX_PERSON_PHOTOS} photos. Ten good ones will do.", "too_large"
        )
