from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import Call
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


@operation(takes=PushForm, gives=JobSerializer, status=202)
def push_round(call: Call, round_id: int, link_pictures: bool) -> Job:
    """Send a round to Label Studio, or what is not there yet."""
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    return start_push(actor=call.user, round=round, link_pictures=link_pictures)


@operation(takes=ImportInput, gives=JobSerializer, status=202)
def pull_round(call: Call, round_id: int, dry_run: bool) -> Job:
    """Fetch a round's annotations from Label Studio, with their edits and deletions."""
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    return start_pull(actor=call.user, round=round, dry_run=dry_run)


@operation(gives=LinkSerializer)
def read_link(call: Call, round_id: int) -> Link:
    """Read which Label Studio project a round has."""
    return get_object_or_404(Link, round=get_object_or_404(Round, pk=round_id))


@operation()
def unlink_round(call: Call, round_id: int) -> None:
    """Part a round from its project. What was pulled stays."""
    unlink(
        actor=call.user, link=get_object_or_404(Link, round=get_object_or_404(Round, pk=round_id))
    )


urlpatterns = [
    route(
        "rounds/<int:round_id>/label-studio/", "label-studio", get=read_link, delete=unlink_round
    ),
    route("rounds/<int:round_id>/label-studio/push/", "label-studio-push", post=push_round),
    route("rounds/<int:round_id>/label-studio/pull/", "label-studio-pull", post=pull_round),
]
