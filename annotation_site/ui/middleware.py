from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from models.tags.errors import InputError
from serving.client import ServerUnavailable

View = Callable[[HttpRequest], HttpResponse]

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def private_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class InputErrorMiddleware(MiddlewareMixin):
    """Bad input that no form caught becomes a 400 that names the cause, and an absent model
    server a 503."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ServerUnavailable):
            return render(request, "ui/refused.html", {"reason": str(error)}, status=503)
        if not isinstance(error, InputError):
            return None
        if request.content_type == "application/json":
            return JsonResponse({"error": error.as_json()}, status=400)
        return render(request, "ui/refused.html", {"reason": error.message}, status=400)
