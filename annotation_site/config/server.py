"""The site on a production WSGI server: `python -m annotation_site.config.server PORT`."""

import sys

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from annotation_site.config.project import start_django

MAX_UPLOAD_BYTES = 4 * 2**30


def serve(port: int) -> None:
    start_django()
    waitress.serve(
        get_wsgi_application(),
        host="127.0.0.1",
        port=port,
        threads=8,
        connection_limit=500,
        max_request_body_size=MAX_UPLOAD_BYTES,
        url_scheme=settings.PUBLIC_URL.scheme or "http",
        ident="",
    )


if __name__ == "__main__":
    serve(int(sys.argv[1]))
