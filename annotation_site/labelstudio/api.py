from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.inputs import ImportInput
from annotation_site.core.api.operations import operation, route
from annotation_site.jobs.api import JobSerializer
from annotation_site.jobs.models import Job
from annotation_site.labelstudio.forms import PushForm
from annotation_site.labelstudio.models import Link
from annotation_site.labelstudio.pull import start_pull, unlink
from annotation_site.labelstudio.push import start_push
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import tagging_rounds


class LinkSerializer(serializers.ModelSerializer):
    class Meta:
        model = Link
        fields = ["round", "project_id", "pushed_at", "pulled_at"]


@operation(body=PushForm, response=JobSerializer, status=202)
def push_round(request: ApiRequest, round_id: int, link_pictures: bool) -> Job:
    """Send a round to Label Studio, or what is not there yet."""
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    return start_push(actor=request.user, round=round, link_pictures=link_pictures)


@operation(body=ImportInput, response=JobSerializer, status=202)
def pull_round(request: ApiRequest, round_id: int, dry_run: bool) -> Job:
    """Fetch a round's annotations from Label Studio, with their edits and deletions."""
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    return start_pull(actor=request.user, round=round, dry_run=dry_run)


@operation(response=LinkSerializer)
def read_link(request: ApiRequest, round_id: int) -> Link:
    """Read which Label Studio project a round has."""
    return get_object_or_404(Link, round=get_object_or_404(Round, pk=round_id))


@operation()
def unlink_round(request: ApiRequest, round_id: int) -> None:
    """Part a round from its project. What was pulled stays."""
    link = get_object_or_404(Link, round=get_object_or_404(Round, pk=round_id))
    unlink(actor=request.user, link=link)


urlpatterns = [
    route(
        "rounds/<int:round_id>/label-studio/", "label-studio", get=read_link, delete=unlink_round
    ),
    route("rounds/<int:round_id>/label-studio/push/", "label-studio-push", post=push_round),
    route("rounds/<int:round_id>/label-studio/pull/", "label-studio-pull", post=pull_round),
]
