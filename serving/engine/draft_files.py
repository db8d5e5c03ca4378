"""Where the files of a job's draft are kept.

They may hold a person's face, so they lie inside that person's identity, and whatever removes the
identity removes them. A job with no identity keeps them in its own folder.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from avatar_engine.distil.run import Run
from avatar_engine.personalise.identity import Identity
from models.common.errors import InputError
from models.common.files import MANIFEST, write_atomically
from serving.engine.store import IDENTITIES

_DRAFTS = "drafts"


def living_identity(run: Run) -> Identity | None:
    """Returns a job's identity, or None if it had none or that has been deleted."""
    with suppress(InputError):
        return run.identity()
    return None


def draft_folder(run: Run, identity: Identity | None) -> Path:
    return identity.folder / _DRAFTS / run.folder.name if identity else run.folder / _DRAFTS


def save_file(run: Run, identity: Identity | None, path: Path, data: bytes) -> None:
    """Writes one of a job's files, and takes it back if the job or the identity has just gone."""
    with suppress(FileNotFoundError):  # The folder was deleted in the middle of the write.
        write_atomically(path, data)
    homes = [run.folder, *([identity.folder] if identity else [])]
    if gone := [home for home in homes if not (home / MANIFEST).is_file()]:
        for folder in (*gone, draft_folder(run, identity)):
            shutil.rmtree(folder, ignore_errors=True)
        raise InputError("This avatar, or its photos, have just been deleted.", "not_found")


def remove_from_identities(job_id: str) -> None:
    """Removes a job's files from its identity. It reads no manifest, which may be damaged."""
    for folder in IDENTITIES.folder.glob(f"*/{_DRAFTS}/{job_id}"):
        shutil.rmtree(folder, ignore_errors=True)
