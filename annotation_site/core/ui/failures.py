"""What went wrong, in words: the same for a page, the API, a job and a command."""

import errno
import re
import sys
from typing import NamedTuple

from django.conf import settings
from django.db import DataError, IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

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
    """None is a fault in the program."""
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
    """For a page: an upload goes by its own name, and a stored file by its place in the project."""
    home = rf"{re.escape(str(settings.HOME))}[/\\](uploads.\w+.(upload[/\\]|(?=upload)))?"
    return private_paths.without_paths(re.sub(home, "", message))


def wants_json(request: HttpRequest) -> bool:
    """Not for a download that was opened by a link, although its address is the API's."""
    if request.headers.get("Sec-Fetch-Mode") == "navigate":
        return False
    return request.path.startswith("/api/") or request.content_type == "application/json"


def failure_response(request: HttpRequest, failure: Failure) -> HttpResponse:
    failure = failure._replace(message=without_paths(failure.message))
    if wants_json(request):
        return JsonResponse(failure.as_json(), status=failure.status)
    # Showing who is signed in would ask the database, which may be what has failed.
    page = render_to_string(
        "ui/refused.html", {"reason": failure.message}, request if failure.status < 500 else None
    )
    return HttpResponse(page, status=failure.status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        message = "There is no such address. They end in a slash, and /api/docs/ lists them."
        return failure_response(request, Failure(404, "not_found", message))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Also reached by what fails before a view, such as reading the session or an upload."""
    error = sys.exception()
    if error and (failure := failure_of(error)):
        return failure_response(request, failure)
    if wants_json(request):
        message = "The site failed. Its log says why."
        return failure_response(request, Failure(500, "server_error", message))
    return defaults.server_error(request)


def _is_lack_of_room(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        (isinstance(error, OSError) and error.errno in _NO_ROOM)
        or getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(cause, "sqlstate", "") == "53100"
    )
