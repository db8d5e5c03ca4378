"""The token check and the limits. Both act before any of a request's body is stored."""

import asyncio
import base64
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from models.common.errors import InputError, Overloaded
from models.common.files import MEGABYTE
from models.releases.publication import published_folder, token_hash
from models.vision.photos import check_photo_bytes
from serving.api import docs, label_studio
from serving.inner import HEALTH_PATHS
from serving.releases import PublicationReader

OPEN_PATHS = HEALTH_PATHS | docs.PATHS
MAX_REQUESTS_AT_ONCE = 256
MAX_SECONDS = 55
"""This is just under BentoML's own timeout, whose reply has another shape."""
ROOM_FOR_FIELDS = MEGABYTE


class TokenMiddleware:
    """Refuses a request that has no published token."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self._publication = app, PublicationReader(published_folder())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_open(scope):
            self._check(Headers(scope=scope).get("authorization", ""), scope["path"])
        await self.app(scope, receive, send)

    def _check(self, authorization: str, path: str) -> None:
        hashes = self._publication.read().token_hashes
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.casefold() == "basic" and path in label_studio.PATHS:
            scheme, token = "bearer", _password_in(token)  # Label Studio can send nothing else.
        if not hashes:
            problem = "No token exists yet. Make one with `tagbooth token NAME`."
        elif scheme.casefold() != "bearer":
            problem = "Send the header `Authorization: Bearer TOKEN`."
        elif token_hash(token.strip()) not in hashes:
            problem = "This token is wrong or revoked. `tagbooth token NAME` makes a new one."
        else:
            return
        raise InputError(problem, "unauthorised")


@dataclass
class LimitMiddleware:
    """Limits a request's size and time, and how many requests are in flight."""

    app: ASGIApp
    in_flight: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _is_open(scope):
            return await self.app(scope, receive, send)
        check_photo_bytes(int(Headers(scope=scope).get("content-length", 0)) - ROOM_FOR_FIELDS)
        if self.in_flight >= MAX_REQUESTS_AT_ONCE:
            raise Overloaded("The model server is overloaded. Try again.")
        self.in_flight += 1
        try:
            async with asyncio.timeout(MAX_SECONDS):
                return await self.app(scope, _within_size_limit(receive), send)
        finally:
            self.in_flight -= 1


def _is_open(scope: Scope) -> bool:
    return scope["type"] != "http" or scope["path"] in OPEN_PATHS


def _password_in(credentials: str) -> str:
    try:
        return base64.b64decode(credentials).decode().partition(":")[2]
    except ValueError:
        return ""


def _within_size_limit(receive: Receive) -> Receive:
    """Counts a body as it comes, because a chunked one states no length."""
    received = 0

    async def receive_and_count() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check_photo_bytes(received - ROOM_FOR_FIELDS)
        return message

    return receive_and_count
