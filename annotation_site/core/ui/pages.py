"""Helpers for views: form pages, confirmations, paging, searches and downloads."""

import json
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.http import content_disposition_header

from annotation_site.core.database.locks import transaction_lock
from annotation_site.core.errors import without_paths
from annotation_site.core.ui.stale import SHOWN_FIELD, fingerprints, merge_changes
from models.common.errors import InputError, TagboothError

Form = TypeVar("Form", bound=forms.BaseForm)
Stored = Callable[[], dict[str, Any]]


def bind_form(form_class: type[Form], request: HttpRequest, **options: Any) -> Form:
    if request.method == "POST":
        options |= {"data": request.POST, "files": request.FILES}
    return form_class(label_suffix="", **options)


def form_page(
    request: HttpRequest,
    form: forms.BaseForm,
    act: Callable[..., HttpResponse],
    template: str = "ui/form_page.html",
    stored: Stored | None = None,
    **context: Any,
) -> HttpResponse:
    """Pass a valid form's fields to `act`. If it refuses, show why and keep what was typed.

    A form that edits something gives `stored`, which reads that thing's values by field name.
    They fill the form, and keep a stale page from undoing what others have changed.
    """
    with transaction.atomic() if stored and form.is_bound else nullcontext():
        if stored:
            transaction_lock(request.path)
            form.initial = values = stored()
            context["shown"] = fingerprints(values)
            if form.is_valid():
                merge_changes(form, values)
            else:
                context["shown"] = form.data.get(SHOWN_FIELD, context["shown"])
        if form.is_valid():
            try:
                return act(**form.cleaned_data)
            except TagboothError as error:
                form.add_error(None, without_paths(str(error)))
                context["shown"] = form.data.get(SHOWN_FIELD, context.get("shown"))
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)


def start_page(
    request: HttpRequest,
    form_class: type[forms.Form],
    service: Callable[..., Any],
    title: str,
    submit: str,
    intro: str = "",
    initial: dict[str, Any] | None = None,
) -> HttpResponse:
    """Pass the user and a valid form's fields to `service`, and go to the page of what it makes.

    Without `initial`, the form's initial values come from the address's query.
    """

    def start(**fields: Any) -> HttpResponse:
        return redirect(service(actor=request.user, **fields))

    form = bind_form(form_class, request, initial=initial or request.GET.dict())
    return form_page(request, form, start, title=title, intro=intro, submit=submit)


def confirmation_page(
    request: HttpRequest,
    act: Callable[[], HttpResponse | list[str] | None],
    *,
    done: str = "",
    then: str,
    **context: Any,
) -> HttpResponse:
    """Ask before `act`, and afterwards say `done` on the page `then`: a view's name or a path.

    `act` may return notes, which are shown as warnings, or a response to show instead.
    """

    def confirmed() -> HttpResponse:
        if isinstance(result := act(), HttpResponse):
            return result
        for note in result or ():
            messages.warning(request, note)
        messages.success(request, done)
        return redirect(then)

    form, back = bind_form(forms.Form, request), resolve_url(then)
    return form_page(request, form, confirmed, "ui/confirmation.html", back=back, **context)


def page_of(request: HttpRequest, things: Any, size: int = 48) -> Page:
    return Paginator(things, size).get_page(request.GET.get("page"))


def search_query(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:200]


def json_object(text: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError("The request must hold a JSON object.", "bad_request")
    return data


def download(data: bytes | Iterator[bytes], name: str, media_type: str) -> HttpResponseBase:
    kind = HttpResponse if isinstance(data, bytes) else StreamingHttpResponse
    disposition = content_disposition_header(True, " ".join(name.split())) or "attachment"
    return kind(data, content_type=media_type, headers={"Content-Disposition": disposition})
