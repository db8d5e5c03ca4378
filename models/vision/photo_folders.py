"""Which of a folder's files are pictures, and saying which are not."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from models.common.errors import InputError
from models.common.wording import how_many, listing
from models.vision.photos import PHOTO_FORMATS, PHOTO_SUFFIXES

MAX_FILES = 500_000
_MAX_NAMED = 1000
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def is_picture_name(name: str) -> bool:
    return name.lower().endswith(PHOTO_SUFFIXES)


def is_litter(name: str) -> bool:
    """Returns whether a file or folder is hidden, or is one that Windows or macOS adds."""
    return name.startswith(".") or name.casefold() in _LITTER


def list_files(folder: Path) -> list[str]:
    """Returns the sorted relative paths of a folder's files, without hidden and system files.

    A folder that is a link, or cannot be read, is listed as a file, so that it can be named.
    """
    files: list[str] = []
    seen = 0

    def within(path: str) -> PurePosixPath:
        return PurePosixPath(Path(path).relative_to(folder).as_posix())

    def unreadable(error: OSError) -> None:
        files.append(str(within(error.filename)))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            raise InputError(f"{folder} holds more than {MAX_FILES:,} files.", "too_large")
        folders[:] = [name for name in folders if not is_litter(name)]
        names += [name for name in folders if Path(parent, name).is_symlink()]
        subfolder = within(parent)
        files += (str(subfolder / name) for name in names if not is_litter(name))
    return sorted(files)


def passed_over(names: Sequence[str]) -> list[str]:
    """Returns a note that counts and names the files, if there are any."""
    count = how_many(len(names), "file")
    note = f"Passed over {count}, as only {PHOTO_FORMATS} pictures are read: "
    return [note + listing(names, _MAX_NAMED)] if names else []
