"""What a client can do with identities. `owner` is its token's hash."""

from collections.abc import Sequence
from typing import Any

from avatar_engine.distil.run import Run
from avatar_engine.personalise.identity import Identity, Person
from avatar_engine.personalise.photos import SortedPhoto, check_enough, corrected, sort_photos
from models.common.errors import InputError
from serving.engine.config import engine_config
from serving.engine.jobs import cancel_job
from serving.engine.queue import waiting_jobs
from serving.engine.store import IDENTITIES


def sorted_photos(
    photos: list[tuple[str, bytes]],
) -> tuple[list[dict[str, Any]], dict[str, bytes], dict[str, bytes]]:
    """→ the sorting; and by hash the copies of all the pictures, and of those in use"""
    sorting, copies = sort_photos(photos)
    if not copies:
        raise InputError(f"{sorting[0].name}: {sorting[0].reason}", "not_a_picture")
    used = {sha256: copies[sha256] for sha256 in _in_use(sorting)}
    return [photo.model_dump() for photo in sorting], copies, used


def create_identity(
    owner: str,
    sorting: list[dict[str, Any]],
    copies: dict[str, bytes],
    tags: dict[str, str],
    colours: dict[str, str],
) -> dict[str, Any]:
    config = engine_config()
    person = Person(
        photos=[SortedPhoto(**photo) for photo in sorting],
        tags=tags,
        colours=colours,
        sources=config.sources,
        tuning=config.settings.tuning,
    )
    return _described(Identity.start(IDENTITIES.new_folder(owner), person, copies))


def read_identity(owner: str, name: str) -> dict[str, Any]:
    return _described(Identity.open(IDENTITIES.find(owner, name)))


def photos_in_use(owner: str, name: str, roles: dict[str, str]) -> dict[str, bytes]:
    """By hash, the pictures that would not be left out if the sorting were corrected so."""
    identity = Identity.open(IDENTITIES.find(owner, name))
    used = _in_use(corrected(identity.person.photos, roles))
    return {sha256: identity.copy_of(photo).read_bytes() for sha256, photo in used.items()}


def sort_identity(
    owner: str,
    name: str,
    roles: dict[str, str],
    seen: list[str],
    tags: dict[str, str],
    colours: dict[str, str],
) -> dict[str, Any]:
    """With the tags and colours of the photos then in use, whose hashes are `seen`."""
    identity = Identity.open(IDENTITIES.find(owner, name))
    if list(_in_use(corrected(identity.person.photos, roles))) != seen:
        raise InputError("The sorting has just been changed. Look at it, and try again.", "busy")
    if identity.state == "new":
        person = identity.person.model_copy(update={"tags": tags, "colours": colours})
        identity = Identity(identity.folder, person)
    return _described(identity.resorted(roles))


def identity_photo(owner: str, name: str, number: int) -> bytes:
    identity = Identity.open(IDENTITIES.find(owner, name))
    photos = identity.person.photos
    if not (1 <= number <= len(photos) and photos[number - 1].sha256):
        raise InputError(f"This identity has no picture {number}.", "not_found")
    return identity.copy_of(photos[number - 1]).read_bytes()


def delete_identity(owner: str, name: str) -> dict[str, Any]:
    """Jobs that still need it are cancelled. Finished avatars stay."""
    place = IDENTITIES.find(owner, name)
    for job in waiting_jobs():
        if (Run.open(job).request.identity or "").endswith(name):
            cancel_job(owner, job.name)
    IDENTITIES.remove(place)
    return {"id": name, "state": "deleted"}


def _in_use(photos: Sequence[SortedPhoto]) -> dict[str, SortedPhoto]:
    return {photo.sha256: photo for photo in photos if photo.role != "skip"}


def _described(identity: Identity) -> dict[str, Any]:
    photos, lacks = identity.person.photos, None
    try:
        check_enough(photos)
    except InputError as error:
        lacks = error.message
    return {
        "id": identity.folder.name,
        "state": identity.state,
        "lacks": lacks,
        "tags": identity.person.tags,
        "photos": [
            photo.model_dump(include={"name", "role", "reason"})
            | {"is_picture": bool(photo.sha256)}
            for photo in photos
        ],
    }
