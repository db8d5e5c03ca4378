"""What a client can do with identities. `owner` is its token's hash."""

from typing import Any

from avatar_engine.distil.run import Run
from avatar_engine.personalise.identity import Identity, Person
from avatar_engine.personalise.photos import check_enough, sort_photos
from models.tags.errors import InputError
from serving.avatars.jobs import cancel_job
from serving.avatars.queue import waiting_jobs
from serving.avatars.recipe import server_recipe
from serving.avatars.shelf import IDENTITIES


def create_identity(
    owner: str, photos: list[tuple[str, bytes]], tags: dict[str, str], colours: dict[str, str]
) -> dict[str, Any]:
    recipe, (sorting, copies) = server_recipe(), sort_photos(photos)
    if not copies:
        raise InputError(f"{sorting[0].name}: {sorting[0].reason}", "not_a_picture")
    person = Person(
        photos=sorting,
        tags=tags,
        colours=colours,
        sources=recipe.sources,
        tuning=recipe.settings.tuning,
    )
    return _described(Identity.start(IDENTITIES.new_place(owner), person, copies))


def read_identity(owner: str, name: str) -> dict[str, Any]:
    return _described(Identity.open(IDENTITIES.find(owner, name)))


def sort_identity(owner: str, name: str, roles: dict[str, str]) -> dict[str, Any]:
    return _described(Identity.open(IDENTITIES.find(owner, name)).resorted(roles))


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
