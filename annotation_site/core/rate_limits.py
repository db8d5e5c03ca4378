"""Limits on how often something may be tried."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from models.common.errors import InputError

TRIES_A_MINUTE = 120
"""From one address, whatever the names tried. Wrong passwords for one name lock out sooner."""


def seconds_to_wait(key: str, most: int, seconds: int) -> int:
    """Counts one try in the current window. → 0 if it is within the limit"""
    window, passed = divmod(int(time.time()), seconds)
    name = f"{key}:{window}"
    cache.add(name, 0, seconds + 60)
    return seconds - passed if cache.incr(name) > most else 0


def check_address_rate(request: HttpRequest) -> None:
    if wait := seconds_to_wait(f"entry:{request.META.get('REMOTE_ADDR')}", TRIES_A_MINUTE, 60):
        raise InputError(f"Too many tries from your address. Wait {wait} seconds.", "throttled")


def rate_limited(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """For a page that lets someone in."""

    @wraps(view)
    def limited(request: HttpRequest, **parts: Any) -> HttpResponse:
        if request.method == "POST":
            check_address_rate(request)
        response: HttpResponse = view(request, **parts)
        return response

    return limited
