"""Creates, sorts and deletes identities. `owner` is the hash of the caller's token."""

from collections.abc import Sequence
from contextlib import suppress

from avatar_engine.distil.run import Run
from avatar_engine.personalise.identity import Identity, Person
from avatar_engine.personalise.photos import SortedPhoto, check_enough, corrected, sort_photos
from models.common.errors import InputError
from serving.engine import schemas
from serving.engine.config import engine_config
from serving.engine.drafts import forget_faces
from serving.engine.jobs import cancel_job
from serving.engine.store import AVATARS, IDENTITIES, QUEUED


def sort_uploads(uploads: list[tuple[str, bytes]]) -> schemas.Sorting:
    """Sorts files as face, body or skip, and stores nothing."""
    photos, copies = sort_photos(uploads)
    if not copies:
        raise InputError(f"{photos[0].name}: {photos[0].reason}", "not_a_picture")
    return schemas.Sorting(
        photos=[photo.model_dump() for photo in photos], copies=copies, in_use=list(_in_use(photos))
    )


def create_identity(
    owner: str, sorting: schemas.Sorting, appearance: schemas.Appearance
) -> schemas.Identity:
    config = engine_config()
    person = Person(
        photos=[SortedPhoto(**photo) for photo in sorting.photos],
        sources=config.sources,
        tuning=config.settings.tuning,
        **appearance.model_dump(),
    )
    return _described(Identity.start(IDENTITIES.new_folder(owner), person, sorting.copies))


def read_identity(owner: str, identity_id: str) -> schemas.Identity:
    return _described(Identity.open(IDENTITIES.find(owner, identity_id)))


def photos_in_use(owner: str, identity_id: str, roles: dict[str, str]) -> dict[str, bytes]:
    """Returns, by hash, the photos that would not be skipped once `roles` were applied."""
    identity = Identity.open(IDENTITIES.find(owner, identity_id))
    used = _in_use(corrected(identity.person.photos, roles))
    return {sha256: identity.copy_of(photo).read_bytes() for sha256, photo in used.items()}


def sort_identity(
    owner: str,
    identity_id: str,
    roles: dict[str, str],
    in_use: list[str],
    appearance: schemas.Appearance,
) -> schemas.Identity:
    """Applies `roles`. `appearance` was predicted from the photos whose hashes are `in_use`."""
    identity = Identity.open(IDENTITIES.find(owner, identity_id))
    if list(_in_use(corrected(identity.person.photos, roles))) != in_use:
        raise InputError("The sorting has just been changed. Look at it, and try again.", "busy")
    if identity.state == "new":
        person = identity.person.model_copy(update=appearance.model_dump())
        identity = Identity(identity.folder, person)
    return _described(identity.resorted(roles))


def identity_photo(owner: str, identity_id: str, number: int) -> bytes:
    identity = Identity.open(IDENTITIES.find(owner, identity_id))
    photos = identity.person.photos
    if not (1 <= number <= len(photos) and photos[number - 1].sha256):
        raise InputError(f"This identity has no picture {number}.", "not_found")
    return identity.copy_of(photos[number - 1]).read_bytes()


def delete_identity(owner: str, identity_id: str) -> schemas.Deleted:
    """Deletes an identity with its drafts' faces, and cancels the jobs that still need it.

    Those can never resume, so what they have drawn of the person goes too. Finished avatars stay.
    """
    folder = IDENTITIES.find(owner, identity_id)
    for job in AVATARS.owned_by(owner):
        with suppress(InputError):  # A damaged job must not keep a person's photos here.
            run = Run.open(job)
            if (run.request.identity or "").endswith(identity_id) and not run.result.is_file():
                if (job / QUEUED).exists():
                    cancel_job(owner, job.name)
                run.discard_drawings()
    IDENTITIES.remove(folder)
    forget_faces()
    return schemas.Deleted(id=identity_id, state="deleted")


def _in_use(photos: Sequence[SortedPhoto]) -> dict[str, SortedPhoto]:
    return {photo.sha256: photo for photo in photos if photo.role != "skip"}


def _described(identity: Identity) -> schemas.Identity:
    photos, lacks = identity.person.photos, None
    try:
        check_enough(photos)
    except InputError as error:
        lacks = error.message
    return schemas.Identity(
        id=identity.folder.name,
        state=identity.state,
        lacks=lacks,
        tags=identity.person.tags,
        photos=[
            schemas.IdentityPhoto(**photo.model_dump(), is_picture=bool(photo.sha256))
            for photo in photos
        ],
    )
