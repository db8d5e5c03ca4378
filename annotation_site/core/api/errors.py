"""The one shape of every error: {"error": {"code", "message"}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_errors
from django.http import Http404, HttpResponse
from django.http.multipartparser import MultiPartParserError
from rest_framework import exceptions, serializers

from annotation_site.core.errors import Failure, failure_of
from annotation_site.core.ui.errors import failure_response

_CODES = {
    401: "unauthorised",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    429: "throttled",
}
_TOO_LARGE = (
    django_errors.RequestDataTooBig,
    django_errors.TooManyFieldsSent,
    django_errors.TooManyFilesSent,
)


class Cause(serializers.Serializer):
    code = serializers.CharField(help_text="For programs to branch on.")
    message = serializers.CharField(help_text="For people.")


class Error(serializers.Serializer):
    error = Cause()


def error_response(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    failure = _failure(error)
    if failure is None:
        return None
    if failure.status >= 500:
        logging.getLogger(__name__).error("%s: %s", type(error).__name__, error)
    response = failure_response(context["request"]._request, failure)
    if failure.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if failure.status in (429, 503):
        wait = getattr(error, "wait", 60 if failure.status == 429 else 1)
        response["Retry-After"] = str(int(wait))
    return response


def _failure(error: Exception) -> Failure | None:
    if isinstance(error, Http404):
        return Failure(404, "not_found", "There is no such thing, or it is not yours.")
    if isinstance(error, django_errors.PermissionDenied):
        return Failure(403, "forbidden", str(error) or "This is for managers.")
    if isinstance(error, _TOO_LARGE):
        return Failure(413, "too_large", "A request takes 20 MB of fields, and 200 files.")
    if isinstance(error, MultiPartParserError):
        return Failure(400, "bad_request", f"The form cannot be read. {error}")
    if isinstance(error, exceptions.NotAuthenticated):
        return Failure(401, "unauthorised", "Send the header `Authorization: Bearer TOKEN`.")
    if isinstance(error, exceptions.APIException):
        message = " ".join(_sentences(error.detail))[:2000]
        return Failure(error.status_code, _CODES.get(error.status_code, "bad_request"), message)
    return failure_of(error)


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            named = f"{field}.{key}".lstrip(".")
            yield from _sentences(inner, field if key in ("non_field_errors", "__all__") else named)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
