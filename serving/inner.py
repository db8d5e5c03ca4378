"""What the inner services share. They read pickles, so whoever may call them may run code."""

import hmac
import os
from typing import Any

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from models.common.errors import InputError
from serving.errors import error_response

HEALTH_PATHS = frozenset({"/livez", "/healthz", "/readyz"})
_NEVER = 10**12
SETTINGS: dict[str, Any] = {
    "metrics": {"enabled": False},
    "logging": {"access": {"enabled": False}},
    # BentoML would otherwise close the connections to an inner service every 100 calls, under the
    # calls that are still using them.
    "runner_connection": {"max_requests": _NEVER, "max_age": float(_NEVER)},
}


def inner_key() -> str:
    key = os.environ.get("TAGBOOTH_INNER_KEY", "")
    if len(key) < 32:
        raise InputError(
            "Services that run apart need the same TAGBOOTH_INNER_KEY, of 32 or more characters.",
            "bad_setting",
        )
    return key


class InnerGuard:
    """A socket file is private already. A call over the network must carry the key."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and scope["path"] not in HEALTH_PATHS and not _has_key(scope):
            refusal = error_response("unauthorised", "This takes the TAGBOOTH_INNER_KEY.")
            return await refusal(scope, receive, send)
        return await self._app(scope, receive, send)


def _has_key(scope: Scope) -> bool:
    try:
        wanted = f"Bearer {inner_key()}"
    except InputError:
        return False
    given = Headers(scope=scope).get("authorization", "")
    return hmac.compare_digest(given.encode(), wanted.encode())
