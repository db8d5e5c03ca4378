"""The REST framework's policies: who may call an operation, how often, and in what format."""

from typing import Any

from django.conf import settings
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from annotation_site.core.rate_limits import check_address_rate, seconds_to_wait

ANYONE, ANNOTATORS, MANAGERS = "anyone", "annotators", "managers"
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}


class RolePermission(BasePermission):
    """An operation is for managers unless it says otherwise."""

    message = "This is for managers."

    def has_permission(self, request: Request, view: Any) -> bool:
        handler = getattr(view, str(request.method).lower(), None)
        who = getattr(handler, "who", ANNOTATORS)  # with no handler, the reply is a 405
        if who == ANYONE:
            check_address_rate(request)
            return True
        return request.user.is_authenticated and (who == ANNOTATORS or request.user.is_manager)


class PerPersonThrottle(BaseThrottle):
    """Counts calls in fixed windows. DRF's own throttles copy a list of all calls on every call."""

    def allow_request(self, request: Request, view: Any) -> bool:
        most, period = settings.API_RATE.split("/")
        key = f"api:{request.user.pk}"
        self._wait = seconds_to_wait(key, int(most), _SECONDS[period]) if request.user.pk else 0
        return not self._wait

    def wait(self) -> float:
        return self._wait


class IgnoreAcceptHeader(DefaultContentNegotiation):
    """An operation has one kind of reply, such as a picture or a CSV. Errors are always JSON."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
