"""Who may do what. A view is for managers unless it says otherwise."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from annotation_site.accounts.models import Person

View = TypeVar("View", bound=Callable[..., Any])
Actor = Person | None
"""Who makes a change. None is the command line, which may do anything."""


class SignedInRequest(HttpRequest):
    user: Person


def for_annotators_too(view: View) -> View:
    """Open a view to annotators. The view must check that what it shows is this person's."""
    view.for_annotators = True  # type: ignore[attr-defined]
    return view


def require_manager(actor: Actor) -> None:
    if actor is not None and not actor.is_manager:
        raise PermissionDenied


class ManagersOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: SignedInRequest, view: Callable[..., Any], *_: Any) -> None:
        if getattr(view, "login_required", True) and not getattr(view, "for_annotators", False):
            require_manager(request.user)
