"""A person's photos, which only whoever uploaded them can reach."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from annotation_site.accounts.access import SignedInRequest
from annotation_site.avatars import services
from annotation_site.avatars.forms import NewIdentityForm, PersonalPromptForm
from annotation_site.avatars.models import Identity
from annotation_site.avatars.views import lost, started
from annotation_site.core.model_server import model_server, unless_gone
from annotation_site.core.ui.pages import bound, confirmation_page, form_page

ROLES = {"face": "Headshot", "body": "Whole body", "skip": "Leave out"}


def upload(request: SignedInRequest) -> HttpResponse:
    def add(name: str, photos: list[Any], agreed: bool) -> HttpResponse:
        return redirect(services.add_identity(actor=request.user, name=name, photos=photos))

    intro = (
        "Only you can see these photos, and the avatars that are made from them, unless you send "
        "an avatar to a rating study."
    )
    return form_page(
        request,
        bound(NewIdentityForm, request),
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
    sorting = None
    with model_server() as client, unless_gone():
        if roles:
            services.sort_identity(identity=identity, roles=roles)
        sorting = client.identity(identity.key)
    if sorting is None:
        return lost(request, identity, reverse("delete-identity", args=[identity.pk]))
    return form_page(
        request,
        bound(PersonalPromptForm, request),
        lambda prompt: started(request, prompt, identity),
        "avatars/identity.html",
        identity=identity,
        sorting=sorting,
        roles=ROLES,
    )


def delete(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = _own(request, identity_id)
    return confirmation_page(
        request,
        lambda: services.delete_identity(identity=identity),
        title=f"Delete {identity}?",
        intro="The photos and the fine-tuned model are removed for good, and unfinished avatars "
        "stop. Drafts and finished ones stay until you delete them, and can no longer be edited.",
        submit="Delete",
        done="The photos, and all that was learnt from them, are deleted.",
        then="avatars",
    )


def _own(request: SignedInRequest, identity_id: int) -> Identity:
    return get_object_or_404(Identity, pk=identity_id, owner=request.user)
