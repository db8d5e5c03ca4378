import logging
from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from annotation_site.core.ui.failures import failure_of, failure_response

View = Callable[[HttpRequest], HttpResponse]

log = logging.getLogger(__name__)


def content_policy(hosts: Sequence[str] = ()) -> str:
    """`hosts` are the origins that may frame the page and take its forms."""
    others = " ".join(hosts)
    return (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        f"object-src 'none'; base-uri 'none'; form-action 'self' {others}".rstrip()
        + f"; frame-ancestors {others or repr('none')}"
    )


def private_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", content_policy())
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class FailureMiddleware(MiddlewareMixin):
    """Bad input that no form caught, or an absent service, becomes a reply that names the cause."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (failure := failure_of(error)) is None:
            return None
        if failure.status >= 500:
            log.error("%s: %s", type(error).__name__, error)
        return failure_response(request, failure)
