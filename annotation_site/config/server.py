"""The site on a production WSGI server.

`python -m annotation_site.config.server` takes `--port N`, or the `--socket N` that it inherits.
"""

import socket
import sys

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from annotation_site.config.project import start_django
from models.common.ports import listen

MAX_UPLOAD_BYTES = 4 * 2**30


def serve(listener: socket.socket) -> None:
    start_django()
    # Limits on signing in count by address, which behind a proxy is the one that it reports.
    proxy = {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": "x-forwarded-for"}
    waitress.serve(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        recv_bytes=2**18,
        outbuf_high_watermark=2**21,
        connection_limit=500,
        max_request_body_size=MAX_UPLOAD_BYTES,
        url_scheme=settings.PUBLIC_URL.scheme or "http",
        ident="",
        **(proxy if settings.PROXY else {}),
    )


if __name__ == "__main__":
    option, number = sys.argv[1], int(sys.argv[2])
    serve(socket.socket(fileno=number) if option == "--socket" else listen("127.0.0.1", number))
