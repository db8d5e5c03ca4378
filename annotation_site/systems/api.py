"""Each operation keeps the OpenAPI tag by which generated clients already know it."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.inputs import ImportInput
from annotation_site.core.api.operations import operation, route
from annotation_site.core.api.paging import LazyList
from annotation_site.jobs.api import JobSerializer
from annotation_site.jobs.models import Job
from annotation_site.library.api import ItemSerializer
from annotation_site.library.models import System
from annotation_site.library.selectors import assets_in_order
from annotation_site.library.services import start_system_import
from annotation_site.predictors.served import searched_catalogue
from annotation_site.rounds.api.setup import RoundDetail
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import tagging_rounds
from annotation_site.systems import coverage, services
from annotation_site.systems.forms import SystemForm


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


class SystemUpload(ImportInput):
    form = SystemForm


class Gap(serializers.Serializer):
    tags = serializers.DictField(child=serializers.CharField())
    count = serializers.IntegerField()
    share = serializers.FloatField(source="fraction")
    examples = ItemSerializer(many=True)
    nearest = ItemSerializer()
    distance = serializers.FloatField()


@operation(paginated=SystemSerializer, tag="library")
def list_systems(request: ApiRequest) -> QuerySet[System]:
    """List the rendering systems."""
    return System.objects.annotate(asset_count=Count("assets", filter=Q(assets__deleted_at=None)))


@operation(body=SystemUpload, response=JobSerializer, status=202, tag="library")
def import_system(request: ApiRequest, **fields: Any) -> Job:
    """Add a rendering system, or update one."""
    return start_system_import(actor=request.user, **fields)


@operation(paginated=TaggedAsset, tag="library")
def list_assets(request: ApiRequest, system_id: int) -> LazyList:
    """List a system's assets, with the tags that they are searched by."""
    system = get_object_or_404(System, pk=system_id)
    searched = searched_catalogue(system)
    catalogue, version = searched.catalogue, searched.version.pk
    rows = {
        asset.pk: {"asset": asset, "tags": catalogue.schema.decode(codes), "version": version}
        for asset, codes in zip(assets_in_order(system, catalogue), catalogue.codes, strict=True)
    }
    return LazyList.of(rows)


@operation(tag="library")
def delete_system(request: ApiRequest, system_id: int) -> None:
    """Delete a system of your own, with its files.

    Rounds, studies and runs that used it keep their answers and results.
    """
    services.delete_system(actor=request.user, system=get_object_or_404(System, pk=system_id))


@operation(tag="library")
def delete_asset(request: ApiRequest, system_id: int, asset_id: int) -> None:
    """Delete one asset of a system of your own, with its files."""
    assets = get_object_or_404(System, pk=system_id).assets.present()
    services.delete_asset(actor=request.user, asset=get_object_or_404(assets, pk=asset_id))


@operation(response=RoundDetail, status=201, tag="rounds")
def queue_assets(request: ApiRequest, system_id: int) -> Round:
    """Start a round on the assets of a system that have no tags."""
    system = get_object_or_404(System, pk=system_id)
    return services.queue_untagged(actor=request.user, system=system)


@operation(paginated=Gap, tag="rounds")
def list_gaps(request: ApiRequest, system_id: int, round_id: int) -> LazyList:
    """List the commonest tags of a round's photos that no asset of a system comes near."""
    system = get_object_or_404(System, pk=system_id)
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    return LazyList.of(dict(enumerate(coverage.compare(system, round).gaps)))


urlpatterns = [
    route("systems/", "systems", get=list_systems, post=import_system),
    route("systems/<int:system_id>/assets/", "assets", get=list_assets),
    route("systems/<int:system_id>/", "system", delete=delete_system),
    route("systems/<int:system_id>/assets/<int:asset_id>/", "asset", delete=delete_asset),
    route("systems/<int:system_id>/queue/", "queue-assets", post=queue_assets),
    route("systems/<int:system_id>/gaps/<int:round_id>/", "gaps", get=list_gaps),
]
