"""Turns an exception into the status, code and message that the site and the command report."""

import errno
import re
from typing import NamedTuple

from django.conf import settings
from django.db import DataError, IntegrityError, InterfaceError, OperationalError

from models.common import private_paths
from models.common.bucket import StorageUnavailable
from models.common.errors import TagboothError

# The site's API promises 400 for all wrong content, which the model server tells apart by status.
_WRONG_CONTENT = {"unknown_system", "not_a_picture", "truncated", "no_face", "too_few_photos"}
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Failure(NamedTuple):
    status: int
    code: str
    message: str

    def as_json(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": self.message}}


def failure_of(error: BaseException) -> Failure | None:
    """Describe an expected error. Return None for any other, which is a bug."""
    if isinstance(error, TagboothError):
        status = 400 if error.code in _WRONG_CONTENT else error.status
        return Failure(status, error.code, error.message)
    if isinstance(error, StorageUnavailable):
        return Failure(503, "unavailable", str(error))
    if _is_lack_of_room(error):
        return Failure(
            507, "disk_full", "The disk is full, so this was not saved. Free some space."
        )
    if isinstance(error, OperationalError | InterfaceError):
        return Failure(503, "unavailable", "The database cannot be used just now. Try again.")
    if isinstance(error, IntegrityError):
        return Failure(409, "conflict", "Someone else has just changed this. Try again.")
    if isinstance(error, DataError):
        return Failure(400, "bad_input", "A value is too long, or holds a zero byte.")
    return None


def without_paths(message: str) -> str:
    """Replace the server's paths with an upload's own name, or a file's path in the project."""
    home = rf"{re.escape(str(settings.HOME))}[/\\](uploads.\w+.(upload[/\\]|(?=upload)))?"
    return private_paths.without_paths(re.sub(home, "", message))


def _is_lack_of_room(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        (isinstance(error, OSError) and error.errno in _NO_ROOM)
        or getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(cause, "sqlstate", "") == "53100"
    )
