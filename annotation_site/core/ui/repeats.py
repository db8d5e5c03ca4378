"""Acting once on a form that arrives twice: by a double click, a reload, or the Back button.

Django masks the CSRF token afresh on each page, so the token tells one showing of a form from
another, and no form needs a field of its own for this.
"""

from contextlib import suppress
from datetime import timedelta

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation_site.core.database.locks import named_lock
from annotation_site.core.ui.middleware import View
from annotation_site.core.ui.models import Submission

DOUBLE_CLICK_SECONDS = 5
REMEMBERED_FOR = timedelta(days=14)
REPEATED = "That form had been sent before, so nothing was done again."


class SecretPage(HttpResponse):
    """The reply to a form that made a password or a token, which no later reply can show."""


def once_per_form(get_response: View) -> View:
    """Make the middleware. It precedes the session's, so that a repeated reply has its cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (key := _key_of(request)) is None:
            return get_response(request)
        # The second of two clicks waits here for the first. Keys are spread over 256 locks.
        with named_lock(f"form-{key[:2]}"):
            # A browser drops the reply to a first click when the second comes.
            if (response := cache.get(key)) is not None:
                return response
            if earlier := Submission.objects.filter(key=key).first():
                return _already_done(request, earlier)
            response = get_response(request)
            if isinstance(response, HttpResponseRedirect | SecretPage) and _is_signed_in(request):
                _remember(key, response)
            return response

    return middleware


def _key_of(request: HttpRequest) -> str | None:
    if request.method != "POST" or request.path.startswith("/api/"):
        return None
    if "csrfmiddlewaretoken" not in request.POST:
        return None
    files = [(file.name, file.size) for _, listed in request.FILES.lists() for file in listed]
    sent = repr((request.path, sorted(request.POST.lists()), files))
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def _is_signed_in(request: HttpRequest) -> bool:
    """Whether the form's sender was signed in.

    A form that was turned away to the sign-in page may be sent again afterwards.
    """
    return hasattr(request, "user") and request.user.is_authenticated


def _remember(key: str, response: HttpResponse) -> None:
    cache.set(key, response, DOUBLE_CLICK_SECONDS)
    # The form has been acted on, and a failure here must not say otherwise.
    with suppress(Error):
        Submission.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()
        Submission.objects.create(key=key, location=response.get("Location", ""))


def _already_done(request: HttpRequest, earlier: Submission) -> HttpResponse:
    if not earlier.location:
        reason = f"{REPEATED} What it made was shown once, and cannot be shown again."
        return render(request, "ui/refused.html", {"reason": reason}, status=409)
    response, storage = HttpResponseRedirect(earlier.location), CookieStorage(request)
    storage.add(messages.WARNING, REPEATED)
    storage.update(response)
    return response
