"""Limits on how often something may be tried."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from models.common.errors import Overloaded

MAX_TRIES_PER_MINUTE = 120
"""The limit for one address, whatever names it tries. One name is locked out sooner."""


def seconds_to_wait(key: str, most: int, seconds: int) -> int:
    """Count one try in a fixed window.

    Return the seconds to wait, or 0 if it is within the limit.
    """
    window, passed = divmod(int(time.time()), seconds)
    name = f"{key}:{window}"
    cache.add(name, 0, seconds + 60)
    return seconds - passed if cache.incr(name) > most else 0


def check_address_rate(request: HttpRequest) -> None:
    if wait := seconds_to_wait(
        f"entry:{request.META.get('REMOTE_ADDR')}", MAX_TRIES_PER_MINUTE, 60
    ):
        raise Overloaded(f"Too many tries from your address. Wait {wait} seconds.", "throttled")


def rate_limited(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Limit how often one address may post to a page that lets people in."""

    @wraps(view)
    def limited(request: HttpRequest, **parts: Any) -> HttpResponse:
        if request.method == "POST":
            check_address_rate(request)
        return view(request, **parts)

    return limited
