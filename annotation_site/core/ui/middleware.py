from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def content_policy(hosts: Sequence[str] = ()) -> str:
    """Build the content security policy. `hosts` may frame the page and receive its forms."""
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
