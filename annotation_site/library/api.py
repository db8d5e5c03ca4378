from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.core.api.inputs import ImportInput, Search
from annotation_site.core.api.operations import Call, operation, route
from annotation_site.core.api.paging import Computed
from annotation_site.jobs.api import JobSerializer
from annotation_site.jobs.models import Job
from annotation_site.library import deletion
from annotation_site.library.forms import PhotosForm, SystemForm
from annotation_site.library.models import Item, System
from annotation_site.library.photo_import import start_photo_import
from annotation_site.library.selectors import assets_in_order, photos_named
from annotation_site.library.services import start_system_import
from annotation_site.library.storage import picture_response
from annotation_site.publishing import standing_of


class ItemSerializer(serializers.ModelSerializer):
    """A photo or, with a system, an asset."""

    class Meta:
        model = Item
        fields = ["id", "name", "system", "sha256", "prompt", "age", "gender", "race"]


class SystemSerializer(serializers.ModelSerializer):
    asset_count = serializers.IntegerField()

    class Meta:
        model = System
        fields = ["id", "name", "is_builtin", "credit", "asset_count"]


class TaggedAsset(serializers.Serializer):
    asset = ItemSerializer()
    tags = serializers.DictField(
        child=serializers.CharField(), help_text="In the schema version `version`."
    )
    version = serializers.IntegerField(help_text="The one that the system is searched in.")


class PhotoUpload(ImportInput):
    form = PhotosForm


class SystemUpload(ImportInput):
    form = SystemForm


@operation(query=Search, lists=ItemSerializer)
def list_photos(call: Call, q: str) -> QuerySet[Item]:
    """List the photos."""
    return photos_named(q)


@operation(takes=PhotoUpload, gives=JobSerializer, status=202)
def import_photos(call: Call, **fields: Any) -> Job:
    """Import a zip of photos, or some photos."""
    return start_photo_import(actor=call.user, **fields)


@operation(file="image/*")
def read_picture(call: Call, item_id: int) -> HttpResponse:
    """Download a photo's or an asset's picture: upright, and with no metadata."""
    return picture_response(get_object_or_404(Item, pk=item_id))


@operation(lists=SystemSerializer)
def list_systems(call: Call) -> QuerySet[System]:
    """List the rendering systems."""
    return System.objects.annotate(asset_count=Count("assets", filter=Q(assets__deleted_at=None)))


@operation(takes=SystemUpload, gives=JobSerializer, status=202)
def import_system(call: Call, **fields: Any) -> Job:
    """Add a rendering system, or update one."""
    return start_system_import(actor=call.user, **fields)


@operation(lists=TaggedAsset)
def list_assets(call: Call, system_id: int) -> Computed:
    """List a system's assets, with the tags that they are searched by."""
    system = get_object_or_404(System, pk=system_id)
    standing = standing_of(system)
    catalogue, version = standing.catalogue, standing.version.pk
    rows = {
        asset.pk: {"asset": asset, "tags": catalogue.schema.decode(codes), "version": version}
        for asset, codes in zip(assets_in_order(system, catalogue), catalogue.codes, strict=True)
    }
    return Computed.of(rows)


@operation()
def delete_system(call: Call, system_id: int) -> None:
    """Delete a system of your own, with its files.

    Rounds, studies and runs that used it keep their answers and results.
    """
    deletion.delete_system(actor=call.user, system=get_object_or_404(System, pk=system_id))


@operation()
def delete_asset(call: Call, system_id: int, asset_id: int) -> None:
    """Delete one asset of a system of your own, with its files."""
    assets = get_object_or_404(System, pk=system_id).assets.present()
    deletion.delete_asset(actor=call.user, asset=get_object_or_404(assets, pk=asset_id))


urlpatterns = [
    route("photos/", "photos", get=list_photos, post=import_photos),
    route("items/<int:item_id>/picture/", "picture", get=read_picture),
    route("systems/", "systems", get=list_systems, post=import_system),
    route("systems/<int:system_id>/assets/", "assets", get=list_assets),
    route("systems/<int:system_id>/", "system", delete=delete_system),
    route("systems/<int:system_id>/assets/<int:asset_id>/", "asset", delete=delete_asset),
]
