"""The files of a folder or a zip, read the same way and within limits."""

import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from models.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, check_photo_bytes, read_photo_bytes
from models.tags.errors import InputError
from models.tags.names import tidy_path

MAX_FILES = 2_000_000
MAX_DEPTH = 32
MAX_EXPANSION = 50
"""Pictures hardly compress, so a zip that unpacks to this many times its size is something else."""
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class SourceFile:
    name: str
    """Its path within the folder or zip."""
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_picture(self) -> bool:
        return self.suffix in PHOTO_SUFFIXES


@contextmanager
def open_files(path: Path) -> Iterator[list[SourceFile]]:
    if path.is_dir():
        yield _visible(
            SourceFile(_name(file.relative_to(path).as_posix()), partial(read_photo_bytes, file))
            for parent, _, names in os.walk(path, followlinks=True)
            for file in map(Path(parent).joinpath, names)
            if file.is_file()
        )
        return
    if not path.exists():
        raise InputError(f"There is no {path}.", "unreadable")
    try:
        archive = _open_zip(path)
    except _ZIP_ERRORS:
        raise InputError(f"{path.name} is neither a folder nor a whole zip.", "bad_zip") from None
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        allowed = MAX_EXPANSION * path.stat().st_size + MAX_PHOTO_BYTES
        if sum(member.file_size for member in members) > allowed:
            message = f"{path.name} unpacks to over {MAX_EXPANSION} times its size."
            raise InputError(message, "too_large")
        yield _visible(
            SourceFile(_name(member.filename), partial(_read_member, archive, member))
            for member in members
        )


@contextmanager
def as_folder(path: Path) -> Iterator[Path]:
    """A zip's pictures and tables, unpacked for a while. Anything else as it is."""
    if path.suffix.lower() != ".zip":
        yield path
        return
    with open_files(path) as files, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for file in files:
            if file.is_picture or file.suffix == ".csv":
                (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / file.name).write_bytes(file.read())
        # Zipping a folder usually wraps it in one more.
        inside = list(folder.iterdir())
        yield inside[0] if len(inside) == 1 and inside[0].is_dir() else folder


def _name(path: str) -> str:
    """Never absolute, not even on Windows."""
    return re.sub(
        r"(?<![^/])([A-Za-z]):", r"\1", tidy_path(os.fsencode(path).decode(errors="replace"))
    )


def _open_zip(path: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so; Windows, in the format's own code page."""
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)


def _visible(files: Iterator[SourceFile]) -> list[SourceFile]:
    """Leaves out what macOS and others hide in a folder, and with it any path through `..`."""
    kept: list[SourceFile] = []
    for file in files:
        parts = file.name.split("/")
        if any(part.startswith((".", "__MACOSX")) for part in parts):
            continue
        if len(parts) > MAX_DEPTH:
            raise InputError(f"{file.name[:80]}… is over {MAX_DEPTH} folders deep.", "too_large")
        kept.append(file)
        if len(kept) > MAX_FILES:
            raise InputError(f"There are more than {MAX_FILES:,} files.", "too_large")
    return sorted(kept, key=lambda file: (len(file.name), file.name))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_photo_bytes(member.file_size)
    try:
        return archive.read(member)
    except _ZIP_ERRORS:
        message = f"{member.filename} is damaged or password-protected in the zip."
        raise InputError(message, "bad_zip") from None
