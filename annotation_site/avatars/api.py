"""Avatars and identities are their owner's alone: other managers get a 404."""

import json
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.avatars import forms, services
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.avatars.rating import start_rating_job
from annotation_site.core.api.inputs import Input
from annotation_site.core.api.operations import operation, route
from annotation_site.core.model_server import model_server
from annotation_site.jobs.api import JobSerializer
from annotation_site.jobs.models import Job
from models.vision.photos import MAX_PHOTO_BYTES
from serving.client import GLB, media_type_of

_PRIVATE = {"Cache-Control": "private, no-store"}


class AvatarSerializer(serializers.ModelSerializer):
    class Meta:
        model = Avatar
        fields = ["id", "prompt", "identity", "method", "created_at"]


class AvatarDetail(AvatarSerializer):
    job = serializers.SerializerMethodField(help_text="As the model server describes it.")

    class Meta(AvatarSerializer.Meta):
        fields = [*AvatarSerializer.Meta.fields, "job"]

    def get_job(self, avatar: Avatar) -> dict[str, Any]:
        with model_server() as client:
            return dict(client.avatar(avatar.key))


class IdentitySerializer(serializers.ModelSerializer):
    class Meta:
        model = Identity
        fields = ["id", "name", "agreed_at"]


class IdentityDetail(IdentitySerializer):
    sorting = serializers.SerializerMethodField(help_text="As the model server describes it.")

    class Meta(IdentitySerializer.Meta):
        fields = [*IdentitySerializer.Meta.fields, "sorting"]

    def get_sorting(self, identity: Identity) -> dict[str, Any]:
        with model_server() as client:
            return dict(client.identity(identity.key))


class DraftChanges(Input):
    form = forms.PersonalPromptForm
    tags = serializers.DictField(child=serializers.CharField(max_length=100), default=dict)
    colours = serializers.DictField(child=serializers.CharField(max_length=100), default=dict)
    detail = serializers.ChoiceField(list(forms.DETAILS), required=False)


class NewAvatar(DraftChanges):
    identity = serializers.IntegerField(default=None, allow_null=True)
    draft_only = serializers.BooleanField(default=False)


class Vocabulary(serializers.Serializer):
    groups = serializers.ListField(
        child=serializers.DictField(), help_text="As the model server describes them."
    )


class Motion(Input):
    motion = serializers.CharField(default="", allow_blank=True, help_text="walk or wave.")
    bvh = serializers.FileField(default=None, allow_null=True, allow_empty_file=True)
    csrfmiddlewaretoken = serializers.CharField(required=False, help_text="Only for the page.")


class NewRating(Input):
    form = forms.RatingForm
    avatars = serializers.ListField(child=serializers.IntegerField(), allow_empty=False)
    refusals = {"avatars": Http404}

    def form_options(self) -> dict[str, Any]:
        return {"owner": self.context["user"]}


class Sorting(Input):
    roles = serializers.DictField(
        child=serializers.ChoiceField(["face", "body", "skip"]),
        help_text="By a photo's name, or its number from 1.",
    )


@operation(paginated=AvatarSerializer)
def list_avatars(request: ApiRequest) -> QuerySet[Avatar]:
    """List your 3D avatars."""
    return Avatar.objects.filter(owner=request.user)


@operation(body=NewAvatar, response=AvatarDetail, status=202)
def start_avatar(request: ApiRequest, identity: int | None, **fields: Any) -> Avatar:
    """Make an avatar from a prompt, an identity or both. With no GPU, it is a draft."""
    whose = None if identity is None else _identity(request, identity)
    return services.start_avatar(actor=request.user, identity=whose, **fields)[0]


@operation(response=AvatarDetail)
def read_avatar(request: ApiRequest, avatar_id: int) -> Avatar:
    """Read an avatar's progress."""
    return _avatar(request, avatar_id)


@operation(response=Vocabulary)
def read_vocabulary(request: ApiRequest) -> Any:
    """List the tags and colours that a draft can be given."""
    with model_server() as client:
        return client.vocabulary()


@operation(body=DraftChanges, response=AvatarDetail)
def change_draft(request: ApiRequest, avatar_id: int, **changes: Any) -> Avatar:
    """Change a draft in place, by words, tags or colours. What is not named stays as it is."""
    services.change_draft(avatar=(avatar := _avatar(request, avatar_id)), **changes)
    return avatar


@operation()
def delete_avatar(request: ApiRequest, avatar_id: int) -> None:
    """Delete an avatar and its files."""
    services.delete_avatar(avatar=_avatar(request, avatar_id))


@operation(body=forms.EditForm, response=AvatarDetail, status=202)
def edit_avatar(request: ApiRequest, avatar_id: int, prompt: str) -> Avatar:
    """Make a new avatar from a finished one or a draft, and another prompt."""
    return services.edit_avatar(avatar=_avatar(request, avatar_id), prompt=prompt)


@operation()
def cancel_avatar(request: ApiRequest, avatar_id: int) -> None:
    """Stop an avatar's job."""
    with model_server() as client:
        client.cancel_avatar(_avatar(request, avatar_id).key)


@operation()
def resume_avatar(request: ApiRequest, avatar_id: int) -> None:
    """Carry on with a stopped or failed job."""
    with model_server() as client:
        client.resume_avatar(_avatar(request, avatar_id).key)


@operation(file="*/*")
def download_avatar_file(request: ApiRequest, avatar_id: int, file: str) -> HttpResponse:
    """Download one of an avatar's files.

    Every avatar has draft.glb, draft.vrm, draft.png and picture.png. One that is done also has
    avatar.glb, avatar.vrm, avatar.png and obj.zip.
    """
    with model_server() as client:
        data = client.avatar_file(_avatar(request, avatar_id).key, file)
    return HttpResponse(data, media_type_of(file), headers=_PRIVATE)


@operation(body=Motion, file=GLB)
def animate_avatar(
    request: ApiRequest, avatar_id: int, motion: str, bvh: UploadedFile | None, **_: str
) -> HttpResponse:
    """Download an avatar with a built-in motion, or that of a BVH file.

    The headers Unmapped-Joints and Motion-Notes are JSON lists: of the file's joints that no bone
    follows, and of sentences about its faults.
    """
    key, capture = _avatar(request, avatar_id).key, bvh.read(MAX_PHOTO_BYTES + 1) if bvh else None
    with model_server() as client:
        animation = client.animate_avatar(key, str(bvh.name) if bvh else motion, capture)
    unmapped, notes = json.dumps(animation.unmapped_joints), json.dumps(animation.notes)
    headers = {"Unmapped-Joints": unmapped, "Motion-Notes": notes}
    return HttpResponse(animation.glb, GLB, headers=headers)


@operation(body=NewRating, response=JobSerializer, status=202)
def rate_avatars(request: ApiRequest, **fields: Any) -> Job:
    """Send some of your avatars to a rating study."""
    return start_rating_job(actor=request.user, **fields)


@operation(paginated=IdentitySerializer)
def list_identities(request: ApiRequest) -> QuerySet[Identity]:
    """List the people whose photos you have uploaded."""
    return Identity.objects.filter(owner=request.user)


@operation(body=forms.NewIdentityForm, response=IdentityDetail, status=201)
def add_identity(request: ApiRequest, agreed: bool, **fields: Any) -> Identity:
    """Upload one person's photos."""
    return services.add_identity(actor=request.user, **fields)


@operation(response=IdentityDetail)
def read_identity(request: ApiRequest, identity_id: int) -> Identity:
    """Read how an identity's photos are sorted."""
    return _identity(request, identity_id)


@operation(body=Sorting, response=IdentityDetail)
def sort_identity(request: ApiRequest, identity_id: int, roles: dict[str, str]) -> Identity:
    """Correct the sorting."""
    identity = _identity(request, identity_id)
    services.sort_identity(identity=identity, roles=roles)
    return identity


@operation()
def delete_identity(request: ApiRequest, identity_id: int) -> None:
    """Delete an identity's photos, and all that was learnt from them."""
    services.delete_identity(identity=_identity(request, identity_id))


@operation(file="image/jpeg")
def read_identity_photo(request: ApiRequest, identity_id: int, number: int) -> HttpResponse:
    """Download one of an identity's photos, counted from 1."""
    with model_server() as client:
        data = client.identity_photo(_identity(request, identity_id).key, number)
    return HttpResponse(data, "image/jpeg", headers=_PRIVATE)


def _avatar(request: ApiRequest, avatar_id: int) -> Avatar:
    return get_object_or_404(Avatar, pk=avatar_id, owner=request.user)


def _identity(request: ApiRequest, identity_id: int) -> Identity:
    return get_object_or_404(Identity, pk=identity_id, owner=request.user)


urlpatterns = [
    route("avatars/", "avatars", get=list_avatars, post=start_avatar),
    route("avatars/ratings/", "rate-avatars", post=rate_avatars),
    route("avatars/vocabulary/", "vocabulary", get=read_vocabulary),
    route(
        "avatars/<int:avatar_id>/",
        "avatar",
        get=read_avatar,
        patch=change_draft,
        delete=delete_avatar,
    ),
    route("avatars/<int:avatar_id>/edits/", "edit-avatar", post=edit_avatar),
    route("avatars/<int:avatar_id>/cancel/", "cancel-avatar", post=cancel_avatar),
    route("avatars/<int:avatar_id>/resume/", "resume-avatar", post=resume_avatar),
    route("avatars/<int:avatar_id>/animate/", "animate-avatar", post=animate_avatar),
    route("avatars/<int:avatar_id>/files/<str:file>", "avatar-file", get=download_avatar_file),
    route("identities/", "identities", get=list_identities, post=add_identity),
    route("identities/<int:identity_id>/", "identity", get=read_identity, delete=delete_identity),
    route("identities/<int:identity_id>/sorting/", "sort-identity", post=sort_identity),
    route(
        "identities/<int:identity_id>/photos/<int:number>/",
        "identity-photo",
        get=read_identity_photo,
    ),
]
