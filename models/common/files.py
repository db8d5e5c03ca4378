"""The project's folders, and reading and writing files in them so that none is seen half-made."""

import glob
import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from platformdirs import user_cache_path, user_data_path
from zipstream import ZipStream

from models.common.errors import InputError

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
MANIFEST = "manifest.json"
MEGABYTE = 2**20


def home_folder() -> Path:
    """Returns the folder that holds a project's data."""
    named = os.environ.get("TAGBOOTH_HOME")
    return Path(named or user_data_path("tagbooth")).expanduser().resolve()


def cache_root() -> Path:
    """Returns the folder for things that are slow to make and safe to delete."""
    root = Path(os.environ.get("TAGBOOTH_CACHE") or user_cache_path("tagbooth"))
    return root.expanduser().resolve()


def cache_folder(name: str) -> Path:
    folder = cache_root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_up_to(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "unreadable") from None


def read_text(path: Path, limit: int) -> str:
    return decode_text(read_up_to(path, limit + 1), path.name, limit)


def decode_text(data: bytes, source: str, limit: int) -> str:
    if len(data) > limit:
        raise InputError(f"{source} is larger than {limit // MEGABYTE} MB.", "too_large")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{source}, line {line}: this is not UTF-8 text. Save it as UTF-8 "
            "(in a spreadsheet: 'CSV UTF-8').",
            "not_utf8",
        ) from None


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    with atomic_file(path, mode) as file:
        file.write(data)


@contextmanager
def atomic_file(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Yields a scratch file that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = _scratch_path(path)
    try:
        with os.fdopen(os.open(scratch, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def check_vacant(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists. Choose a new or empty folder.", "exists")


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yields a scratch folder that becomes `path` if the block succeeds. It replaces no files."""
    check_vacant(path)
    path = path.resolve()
    scratch = _scratch_path(path)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        scratch.replace(path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_leftovers(path: Path) -> None:
    """Deletes the scratch folders that a killed writer of `path` left behind.

    The caller must know that no other writer is at work.
    """
    for scratch in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        shutil.rmtree(scratch, ignore_errors=True)


def zip_folder(folder: Path) -> Iterator[bytes]:
    """Streams a folder's contents as an uncompressed zip."""
    archive = ZipStream()
    for path in sorted(folder.iterdir()):
        archive.add_path(path)
    return iter(archive)


def write_manifest(folder: Path, kind: str, version: int, content: Mapping[str, Any]) -> None:
    manifest = {"kind": kind, "format": version, **content}
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1, allow_nan=False).encode())


def read_manifest(folder: Path, kind: str, newest_version: int) -> dict[str, Any]:
    """Returns a folder's manifest, and refuses one of another kind or of a newer format."""
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a {kind} folder: it has no {MANIFEST}.", "bad_folder")
    try:
        manifest: dict[str, Any] = json.loads(read_text(path, 500 * MEGABYTE))
        found_kind, version = manifest["kind"], int(manifest["format"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged, or not tagbooth's.", "bad_folder") from None
    if found_kind != kind:
        raise InputError(f"{folder} is a {found_kind} folder, not a {kind} folder.", "bad_folder")
    if version > newest_version:
        raise InputError(f"{folder} was written by a newer tagbooth. Upgrade to open it.", "newer")
    return manifest


def _scratch_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
