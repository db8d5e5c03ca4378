"""Makes and deletes avatars and identities.

Every manager can read the activity log, so its entries hold no name or prompt.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation_site.accounts.access import require_manager
from annotation_site.accounts.audit import record
from annotation_site.accounts.models import Person
from annotation_site.avatars.forms import FACE_WARNING
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.avatars.rating import withdraw_from_studies, withdraw_photos
from annotation_site.core.model_server import Kind, delete_from_model_server, model_server
from models.common.avatar_limits import check_photo_count
from models.common.errors import InputError, TagboothError
from models.vision.photos import MAX_PHOTO_BYTES, encode_picture, open_photo

_SENT_SIDE = 2048


def add_identity(*, actor: Person, name: str, photos: Sequence[UploadedFile]) -> Identity:
    require_manager(actor)
    check_photo_count(len(photos))
    with model_server() as client:
        key = client.create_identity(list(_without_metadata(photos)))["id"]
    with _deleted_on_failure(actor, "identity", key):
        identity = Identity.objects.create(owner=actor, name=name, key=key)
        summary = f"Uploaded identity {identity.pk}, with the person’s agreement"
        record(actor, "identity.create", summary)
    return identity


def sort_identity(*, identity: Identity, roles: Mapping[str, str]) -> None:
    with model_server() as client:
        client.sort_identity(identity.key, roles)


def delete_identity(*, identity: Identity) -> None:
    delete_from_model_server("identity", identity.key)
    with transaction.atomic():
        if not Identity.objects.select_for_update().filter(pk=identity.pk):
            return
        record(identity.owner, "identity.delete", f"Deleted identity {identity.pk} and its photos")
        withdraw_photos(identity)
        identity.delete()


def start_avatar(
    *,
    actor: Person,
    prompt: str,
    identity: Identity | None = None,
    draft_only: bool = False,
    look: str = "",
    face_agreed: bool = False,
    **style: Any,
) -> tuple[Avatar, str]:
    """Start an avatar. `style` may give its `tags`, `colours` and `detail`.

    Return it and, if a full one was asked for, the reason that it is a draft.
    """
    require_manager(actor)
    _check_consent(look, face_agreed)
    style |= {"identity": identity.key if identity else None, "look": look}
    why = ""
    with model_server() as client:
        try:
            job = client.create_avatar(prompt, draft_only=draft_only, **style)
        except InputError as error:
            if error.code != "no_gpu":
                raise
            job, why = client.create_avatar(prompt, draft_only=True, **style), error.message
    given = " and ".join(word for word, has in (("photos", identity), ("prompt", prompt)) if has)
    method = "draft" if draft_only or why else given
    avatar = _save_avatar(actor, job["id"], prompt, identity, method)
    _record_consent(avatar, look)
    return avatar, why


def edit_avatar(*, avatar: Avatar, prompt: str) -> Avatar:
    with model_server() as client:
        job = client.create_avatar(prompt, edit=avatar.key)
    method = "draft" if job["state"] == "draft" else "edit"
    return _save_avatar(avatar.owner, job["id"], prompt, avatar.identity, method)


def change_draft(
    *, avatar: Avatar, look: str = "", face_agreed: bool = False, **changes: Any
) -> None:
    """Change a draft in place. `changes` may give a `prompt`, `tags`, `colours` and `detail`."""
    _check_consent(look, face_agreed)
    with model_server() as client:
        client.change_draft(avatar.key, look=look, **changes)
    _record_consent(avatar, look)


def delete_avatar(*, avatar: Avatar) -> None:
    delete_from_model_server("avatar", avatar.key)
    with transaction.atomic():
        if not Avatar.objects.select_for_update().filter(pk=avatar.pk):
            return
        withdraw_from_studies(avatar)
        record(avatar.owner, "avatar.delete", f"Deleted avatar {avatar.pk} and its files")
        avatar.delete()


def _check_consent(look: str, face_agreed: bool) -> None:
    if look == "lifelike" and not face_agreed:
        raise InputError(f"Confirm that the person agreed. {FACE_WARNING}", "no_consent")


def _record_consent(avatar: Avatar, look: str) -> None:
    if look == "lifelike":
        summary = f"Asked for a lifelike face on avatar {avatar.pk}, with the person’s agreement"
        record(avatar.owner, "avatar.lifelike", summary)


def _save_avatar(
    owner: Person, key: str, prompt: str, identity: Identity | None, method: str
) -> Avatar:
    with _deleted_on_failure(owner, "avatar", key):
        if identity and not Identity.objects.select_for_update().filter(pk=identity.pk):
            raise InputError("These photos have just been deleted.", "not_found")
        avatar = Avatar.objects.create(
            owner=owner, key=key, prompt=prompt, identity=identity, method=method
        )
        record(owner, "avatar.create", f"Started avatar {avatar.pk}")
    return avatar


@contextmanager
def _deleted_on_failure(owner: Person, kind: Kind, key: str) -> Iterator[None]:
    """Open the transaction that records something new on the model server.

    If the transaction fails, the new thing is deleted, because nobody could reach it later.
    """
    try:
        with transaction.atomic():
            if not Person.objects.select_for_update().filter(pk=owner.pk, is_active=True):
                raise InputError("Your account has just been closed.")
            yield
    except Exception:
        with suppress(TagboothError):
            delete_from_model_server(kind, key)
        raise


def _without_metadata(photos: Sequence[UploadedFile]) -> Iterable[tuple[str, bytes]]:
    for photo in photos:
        try:
            picture = open_photo(photo.read(MAX_PHOTO_BYTES + 1), _SENT_SIDE)
            yield str(photo.name), encode_picture(picture)
        except InputError as error:
            raise InputError(f"{photo.name}: {error}") from None
