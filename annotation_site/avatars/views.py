"""Every view finds an avatar among its owner's alone: other managers get a 404."""

import json
from collections.abc import Iterable
from mimetypes import guess_type

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation_site.accounts.access import SignedInRequest
from annotation_site.accounts.models import Person
from annotation_site.avatars import services
from annotation_site.avatars.forms import EditForm, PromptForm, RatingForm
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.avatars.rating import rate_in_background
from annotation_site.jobs.services import start_job
from annotation_site.predictors.selectors import model_server
from annotation_site.ui.pages import bound, form_page, page_of
from models.photos import MAX_PHOTO_BYTES

GLB = "model/gltf-binary"


def started(
    request: SignedInRequest, prompt: str, identity: Identity | None = None
) -> HttpResponse:
    avatar, why = services.start_avatar(
        actor=request.user, prompt=prompt, identity=identity, draft_only="draft" in request.POST
    )
    if why:
        messages.warning(request, f"{why} This is the draft.")
    return redirect(avatar)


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
    avatar = _own(request, avatar_id)
    with model_server() as client:
        job = client.avatar(avatar.key)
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


@never_cache
def file(request: SignedInRequest, avatar_id: int, file: str) -> HttpResponse:
    with model_server() as client:
        data = client.avatar_file(_own(request, avatar_id).key, file)
    return HttpResponse(data, GLB if file.endswith(".glb") else guess_type(file)[0])


@require_POST
def animate(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    key, upload = _own(request, avatar_id).key, request.FILES.get("bvh")
    motion = str(upload.name) if upload else request.POST.get("motion", "")
    with model_server() as client:
        glb, unmapped = client.animate_avatar(
            key, motion, upload.read(MAX_PHOTO_BYTES + 1) if upload else None
        )
    return HttpResponse(glb, GLB, headers={"Unmapped-Joints": json.dumps(unmapped)})


@require_POST
def stop_or_resume(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = _own(request, avatar_id)
    with model_server() as client:
        (client.resume_avatar if "resume" in request.POST else client.cancel_avatar)(avatar.key)
    return redirect(avatar)


def delete(request: SignedInRequest, avatar_id: int) -> HttpResponse:
    avatar = _own(request, avatar_id)

    def remove() -> HttpResponse:
        services.delete_avatar(avatar=avatar)
        messages.success(request, "The avatar and its files are deleted.")
        return redirect("avatars")

    intro = "Its files are removed for good, and it leaves any rating study. Its edits stay."
    return form_page(
        request,
        bound(forms.Form, request),
        remove,
        title=f"Delete “{avatar}”?",
        intro=intro,
        submit="Delete",
    )


def rate(request: SignedInRequest) -> HttpResponse:
    def start(
        avatars: Iterable[Avatar], people: Iterable[Person], name: str, overlap: int
    ) -> HttpResponse:
        job = start_job(
            rate_in_background,
            actor=request.user,
            title=f"Prepare the study {name}",
            avatar_ids=[avatar.pk for avatar in avatars],
            people_ids=[person.pk for person in people],
            name=name,
            overlap=overlap,
        )
        return redirect(job)

    intro = "Judges rate each from 1 to 5 on AvatarBooth’s four aspects."
    form = bound(RatingForm, request, owner=request.user)
    return form_page(
        request, form, start, title="Rate avatars", intro=intro, submit="Start the study"
    )


def _own(request: SignedInRequest, avatar_id: int) -> Avatar:
    return get_object_or_404(Avatar, pk=avatar_id, owner=request.user)
