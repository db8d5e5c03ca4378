"""Sends a failure as a page or as JSON, and handles Django's own 404 and 500."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from annotation_site.core.errors import Failure, failure_of, without_paths


def wants_json(request: HttpRequest) -> bool:
    """Whether to send errors as JSON. A browser that follows a link into the API gets a page."""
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
    """Handle a 500, including a failure before any view, such as in reading the session."""
    error = sys.exception()
    if error and (failure := failure_of(error)):
        return failure_response(request, failure)
    if wants_json(request):
        message = "The site failed. Its log says why."
        return failure_response(request, Failure(500, "server_error", message))
    return defaults.server_error(request)


class FailureMiddleware(MiddlewareMixin):
    """Bad input that no form caught, or an absent service, becomes a reply that names the cause."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (failure := failure_of(error)) is None:
            return None
        if failure.status >= 500:
            logging.getLogger(__name__).error("%s: %s", type(error).__name__, error)
        return failure_response(request, failure)
