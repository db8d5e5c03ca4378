"""A person's photos, which only whoever uploaded them can reach."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from annotation_site.accounts.access import SignedInRequest
from annotation_site.avatars import services
from annotation_site.avatars.forms import IdentityForm, PersonalPromptForm
from annotation_site.avatars.models import Identity
from annotation_site.avatars.views import started
from annotation_site.predictors.selectors import model_server
from annotation_site.ui.pages import bound, form_page

ROLES = {"face": "Headshot", "body": "Whole body", "skip": "Leave out"}


def upload(request: SignedInRequest) -> HttpResponse:
    def add(name: str, photos: list[Any], agreed: bool) -> HttpResponse:
        return redirect(services.add_identity(actor=request.user, name=name, photos=photos))

    intro = "Only you can see these photos, and the avatars that are made from them."
    return form_page(
        request,
        bound(IdentityForm, request),
        add,
        title="Photos of a person",
        intro=intro,
        submit="Upload",
    )


def identity(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = _own(request, identity_id)
    roles = {
        name.removeprefix("photo-"): str(role)
        for name, role in request.POST.items()
        if name.startswith("photo-")
    }
    if roles:
        services.sort_identity(identity=identity, roles=roles)
    with model_server() as client:
        sorting = client.identity(identity.key)
    return form_page(
        request,
        bound(PersonalPromptForm, request),
        lambda prompt: started(request, prompt, identity),
        "avatars/identity.html",
        identity=identity,
        sorting=sorting,
        roles=ROLES,
    )


@never_cache
def photo(request: SignedInRequest, identity_id: int, number: int) -> HttpResponse:
    with model_server() as client:
        return HttpResponse(
            client.identity_photo(_own(request, identity_id).key, number), "image/jpeg"
        )


def delete(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = _own(request, identity_id)

    def remove() -> HttpResponse:
        services.delete_identity(identity=identity)
        messages.success(request, "The photos, and all that was learnt from them, are deleted.")
        return redirect("avatars")

    intro = (
        "The photos and the fine-tuned model are removed for good, and unfinished avatars stop. "
        "Finished ones stay until you delete them, and can no longer be edited."
    )
    return form_page(
        request,
        bound(forms.Form, request),
        remove,
        title=f"Delete {identity}?",
        intro=intro,
        submit="Delete",
    )


def _own(request: SignedInRequest, identity_id: int) -> Identity:
    return get_object_or_404(Identity, pk=identity_id, owner=request.user)
