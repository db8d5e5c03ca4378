"""Saves uploads for a job, which may run later and on another machine."""

import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from models.common import bucket
from models.common.errors import InputError
from models.common.files import atomic_folder

_MAX_NAME_BYTES = 255


def save_uploads(uploads: Sequence[UploadedFile]) -> str:
    """Save files, and return the path within the home of the only zip, or else of their folder."""
    names = [_name(upload) for upload in uploads]
    zipped = any(name.lower().endswith(".zip") for name in names)
    if zipped and len(names) > 1:
        raise InputError("Upload one zip at a time, by itself.")
    if len(set(names)) < len(names):
        raise InputError("Two of these files have the same name.")
    if too_long := [name for name in names if len(name.encode()) > _MAX_NAME_BYTES]:
        raise InputError(f"The name of the file {too_long[0][:40]}… is too long. Shorten it.")
    folder = f"uploads/{secrets.token_hex(8)}/upload"
    with atomic_folder(_folder(folder)) as aside:
        (aside / "upload").mkdir()
        for name, upload in zip(names, uploads, strict=True):
            with (aside / "upload" / name).open("wb") as file:
                shutil.copyfileobj(upload, file)
    try:
        bucket.upload(_folder(folder))
    finally:
        bucket.drop_copy(_folder(folder))
    return f"{folder}/{names[0]}" if zipped else folder


def save_upload(upload: UploadedFile) -> str:
    """Save one file, and return its own path in the home folder."""
    saved = save_uploads([upload])
    return saved if saved.lower().endswith(".zip") else f"{saved}/{_name(upload)}"


@contextmanager
def fetched_uploads(saved: Sequence[str]) -> Iterator[None]:
    try:
        for path in saved:
            bucket.fetch(_folder(path))
        yield
    finally:
        for path in saved:
            bucket.drop_copy(_folder(path))


def drop_uploads(saved: Iterable[str]) -> None:
    for path in saved:
        bucket.delete_folder(_folder(path))


def upload_folder(saved: str) -> str:
    """Return the path in the home folder of all that was uploaded together with this."""
    return "/".join(Path(saved).parts[:2])


def _name(upload: UploadedFile) -> str:
    return Path(upload.name or "upload").name


def _folder(saved: str) -> Path:
    return Path(settings.HOME, upload_folder(saved))
