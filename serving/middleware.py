"""What stands before every route: the token check, the limits, and errors turned into replies."""

import asyncio
import base64
import logging
import time
from contextlib import suppress

from aiohttp import ClientConnectionError
from bentoml.exceptions import ServiceUnavailable
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from models.common.errors import InputError, Overloaded, TagboothError
from models.common.files import MEGABYTE
from models.releases.publication import published_folder, token_hash
from models.vision.photos import check_photo_bytes
from serving import docs, label_studio, metrics
from serving.errors import error_response
from serving.inner import HEALTH_PATHS
from serving.publications import PublicationReader

OPEN_PATHS = HEALTH_PATHS | docs.PATHS
MAX_REQUESTS_AT_ONCE = 256
MAX_SECONDS = 55
"""Just under BentoML's own limit, whose reply has another shape."""
ROOM_FOR_FIELDS = MEGABYTE

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._publication = PublicationReader(published_folder())
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        send = _measured(scope["path"], send)
        try:
            async with asyncio.timeout(MAX_SECONDS):
                return await self._pass_on(scope, receive, send)
        except TagboothError as error:
            response = error_response(error.code, error.message)
        except ClientDisconnect:
            response = error_response("bad_request", "The request ended early.")
        except (TimeoutError, ServiceUnavailable, ClientConnectionError):
            response = error_response("unavailable", "An inner service did not answer. Try again.")
        except Exception:
            log.exception("A request failed")
            response = error_response("server_error", "The model server failed. Its log says why.")
        return await response(scope, receive, send)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in OPEN_PATHS:
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        self._check_token(headers.get("authorization", ""), scope["path"])
        with suppress(KeyError):
            check_photo_bytes(int(headers["content-length"]) - ROOM_FOR_FIELDS)
        if self._under_way >= MAX_REQUESTS_AT_ONCE:
            raise Overloaded("The model server is overloaded. Try again.")
        self._under_way += 1
        try:
            return await self._app(scope, _limited(receive), send)
        finally:
            self._under_way -= 1

    def _check_token(self, authorization: str, path: str) -> None:
        hashes = self._publication.read().token_hashes
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.casefold() == "basic" and path in label_studio.PATHS:
            scheme, token = "bearer", _password_in(token)  # Label Studio can send nothing else
        if not hashes:
            problem = "No token exists yet. Make one with `tagbooth token NAME`."
        elif scheme.casefold() != "bearer":
            problem = "Send the header `Authorization: Bearer TOKEN`."
        elif token_hash(token.strip()) not in hashes:
            problem = "This token is wrong or revoked. `tagbooth token NAME` makes a new one."
        else:
            return
        raise InputError(problem, "unauthorised")


def _password_in(credentials: str) -> str:
    try:
        return base64.b64decode(credentials).decode().partition(":")[2]
    except ValueError:
        return ""


def _measured(path: str, send: Send) -> Send:
    start = time.perf_counter()

    async def send_and_count(message: Message) -> None:
        if message["type"] == "http.response.start":
            metrics.observe(path, message["status"], time.perf_counter() - start)
        await send(message)

    return send_and_count


def _limited(receive: Receive) -> Receive:
    """A chunked body states no length, so it is counted as it comes."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check_photo_bytes(received - ROOM_FOR_FIELDS)
        return message

    return receive_within_limit
