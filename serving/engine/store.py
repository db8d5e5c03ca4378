"""Jobs and identities on disk. The folders are the only state, so they outlive any process."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from models.common.errors import InputError
from models.common.files import home_folder

_ID = re.compile(r"[0-9a-f]{32}")
_OWNER_DIGITS = 16


@dataclass(frozen=True)
class FolderStore:
    """An id starts with its token's hash, so a folder is private from the moment it exists."""

    kind: str

    @property
    def folder(self) -> Path:
        return home_folder() / "engine" / self.kind

    def new_folder(self, owner: str) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / (owner[:_OWNER_DIGITS] + secrets.token_hex(8))

    def find(self, owner: str, name: str) -> Path:
        is_own = _ID.fullmatch(name) and name.startswith(owner[:_OWNER_DIGITS])
        if not (is_own and (self.folder / name).is_dir()):
            raise InputError(f"This token has nothing under /{self.kind}/{name[:40]}.", "not_found")
        return self.folder / name

    def all(self) -> list[Path]:
        return [path for path in self.folder.glob("*") if _ID.fullmatch(path.name)]

    def remove(self, place: Path) -> None:
        """It vanishes at once, and whatever a crash leaves is swept up later."""
        place.rename(gone := place.with_name(f".{place.name}.gone"))
        shutil.rmtree(gone, ignore_errors=True)

    def sweep(self) -> None:
        for gone in self.folder.glob(".*.gone"):
            shutil.rmtree(gone, ignore_errors=True)


AVATARS, IDENTITIES = FolderStore("avatars"), FolderStore("identities")
QUEUED = "queued"
"""A file in a job's folder, for as long as it should run. Its time is its place in the line."""


def job_lock(job: Path) -> FileLock:
    """Held by whichever engine, on whichever machine, runs the job."""
    return FileLock(job.with_name(f".{job.name}.claim"))


@contextmanager
def stopped(job: Path) -> Iterator[None]:
    (job / QUEUED).unlink(missing_ok=True)
    with job_lock(job):
        yield
