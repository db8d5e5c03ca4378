"""Every view finds an avatar among its owner's alone: other managers get a 404."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.avatars import services
from annotation_site.avatars.forms import EditForm, PromptForm, RatingForm
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.avatars.rating import start_rating_job
from annotation_site.core.model_server import model_server, unless_gone
from annotation_site.core.ui.pages import bound, confirmation_page, form_page, page_of


def started(
    request: SignedInRequest, prompt: str, identity: Identity | None = None
) -> HttpResponse:
    avatar, why = services.start_avatar(
        actor=request.user, prompt=prompt, identity=identity, draft_only="draft" in request.POST
    )
    if why:
        messages.warning(request, f"{why} This is the draft.")
    return redirect(avatar)


def lost(request: SignedInRequest, thing: Avatar | Identity, delete_url: str) -> HttpResponse:
    context = {"thing": thing, "delete_url": delete_url}
    return render(request, "avatars/lost.html", context, status=404)


def avatars(request: SignedInRequest) -> HttpResponse:
    own = Avatar.objects.filter(owner=request.user).select_related("identity")
    return form_page(
        request,
        bound(PromptForm, request),
        lambda prompt: started(request, prompt),
        "avatars/avatars.html",
        page=page_of(request, own, 24),
        identities=Identity.objects.filter(owner=request.user),
    )


def avatar(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar, job = _own(request, avatar_id), None
    with model_server() as client, unless_gone():
        job = client.avatar(avatar.key)
    if job is None:
        return lost(request, avatar, reverse("delete-avatar", args=[avatar.pk]))
    return form_page(
        request,
        bound(EditForm, request, initial={"prompt": avatar.prompt or "[V] "}),
        lambda prompt: redirect(services.edit_avatar(avatar=avatar, prompt=prompt)),
        "avatars/avatar.html",
        avatar=avatar,
        job=job,
    )


def progress(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = _own(request, avatar_id)
    with model_server() as client:
        return render(
            request, "avatars/progress.html", {"avatar": avatar, "job": client.avatar(avatar.key)}
        )


@require_POST
def stop_or_resume(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = _own(request, avatar_id)
    with model_server() as client:
        (client.resume_avatar if "resume" in request.POST else client.cancel_avatar)(avatar.key)
    return redirect(avatar)


def delete(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = _own(request, avatar_id)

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
    form = bound(RatingForm, request, owner=request.user)
    return form_page(
        request, form, start, title="Rate avatars", intro=intro, submit="Start the study"
    )


def _own(request: SignedInRequest, avatar_id: int) -> Avatar:
    return get_object_or_404(Avatar, pk=avatar_id, owner=request.user)
