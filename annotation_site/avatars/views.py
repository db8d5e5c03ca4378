"""Every view finds an avatar or an identity among its owner's alone: other managers get a 404."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.avatars import forms, services
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.avatars.rating import start_rating_job
from annotation_site.core.model_server import model_server, unless_gone
from annotation_site.core.ui.pages import bind_form, confirmation_page, form_page, page_of

ROLES = {"face": "Headshot", "body": "Whole body", "skip": "Leave out"}


def _start_avatar(request: SignedInRequest, **fields: Any) -> HttpResponse:
    avatar, why = services.start_avatar(
        actor=request.user, draft_only="draft" in request.POST, **fields
    )
    if why:
        messages.warning(request, f"{why} This is the draft.")
    return redirect(avatar)


def _lost_page(request: SignedInRequest, thing: Avatar | Identity, delete_url: str) -> HttpResponse:
    context = {"thing": thing, "delete_url": delete_url}
    return render(request, "avatars/lost.html", context, status=404)


def avatars(request: SignedInRequest) -> HttpResponse:
    own = Avatar.objects.filter(owner=request.user).select_related("identity")
    return form_page(
        request,
        bind_form(forms.PromptForm, request),
        lambda prompt: _start_avatar(request, prompt=prompt),
        "avatars/avatars.html",
        page=page_of(request, own, 24),
        identities=Identity.objects.filter(owner=request.user),
    )


def avatar(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar, job = get_object_or_404(Avatar, pk=avatar_id, owner=request.user), None
    with model_server() as client, unless_gone():
        job, vocabulary = client.avatar(avatar.key), client.vocabulary()
    if job is None:
        return _lost_page(request, avatar, reverse("delete-avatar", args=[avatar.pk]))
    return form_page(
        request,
        bind_form(forms.EditForm, request, initial={"prompt": avatar.prompt or "[V] "}),
        lambda prompt: redirect(services.edit_avatar(avatar=avatar, prompt=prompt)),
        "avatars/avatar.html",
        avatar=avatar,
        job=job,
        stem="avatar" if job["state"] == "done" else "draft",
        groups=vocabulary["groups"],
        looks=forms.LOOKS,
        details=forms.DETAILS,
        face_consent=forms.FACE_CONSENT,
        face_warning=forms.FACE_WARNING,
    )


def progress(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = get_object_or_404(Avatar, pk=avatar_id, owner=request.user)
    with model_server() as client:
        job = client.avatar(avatar.key)
    return render(request, "avatars/progress.html", {"avatar": avatar, "job": job})


@require_POST
def stop_or_resume(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = get_object_or_404(Avatar, pk=avatar_id, owner=request.user)
    with model_server() as client:
        (client.resume_avatar if "resume" in request.POST else client.cancel_avatar)(avatar.key)
    return redirect(avatar)


def delete_avatar(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = get_object_or_404(Avatar, pk=avatar_id, owner=request.user)

    return confirmation_page(
        request,
        lambda: services.delete_avatar(avatar=avatar),
        title=f"Delete “{avatar}”?",
        intro="Its files are removed for good, and it leaves any rating study. Its edits stay.",
        submit="Delete",
        done="The avatar and its files are deleted.",
        then="avatars",
    )


def rate(request: SignedInRequest) -> HttpResponse:
    def start(**fields: Any) -> HttpResponse:
        return redirect(start_rating_job(actor=request.user, **fields))

    intro = "Judges rate each from 1 to 5 on AvatarBooth’s four aspects."
    form = bind_form(forms.RatingForm, request, owner=request.user)
    return form_page(
        request, form, start, title="Rate avatars", intro=intro, submit="Start the study"
    )


def new_identity(request: SignedInRequest) -> HttpResponse:
    def add(name: str, photos: list[Any], agreed: bool) -> HttpResponse:
        return redirect(services.add_identity(actor=request.user, name=name, photos=photos))

    intro = (
        "Only you can see these photos, and the avatars that are made from them, unless you send "
        "an avatar to a rating study."
    )
    form = bind_form(forms.NewIdentityForm, request)
    return form_page(request, form, add, title="Photos of a person", intro=intro, submit="Upload")


def identity(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = get_object_or_404(Identity, pk=identity_id, owner=request.user)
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
        return _lost_page(request, identity, reverse("delete-identity", args=[identity.pk]))
    return form_page(
        request,
        bind_form(forms.PersonalPromptForm, request),
        lambda **fields: _start_avatar(request, identity=identity, **fields),
        "avatars/identity.html",
        identity=identity,
        sorting=sorting,
        roles=ROLES,
    )


def delete_identity(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = get_object_or_404(Identity, pk=identity_id, owner=request.user)
    return confirmation_page(
        request,
        lambda: services.delete_identity(identity=identity),
        title=f"Delete {identity}?",
        intro="The photos and the fine-tuned model are removed for good, and unfinished avatars "
        "stop. Drafts lose the person’s face and become stylised. Finished avatars stay until you "
        "delete them, and can no longer be edited.",
        submit="Delete",
        done="The photos, and all that was learnt from them, are deleted.",
        then="avatars",
    )
