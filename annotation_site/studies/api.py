"""A study is a round too: its settings, annotators and work are under rounds."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.operations import operation, route
from annotation_site.jobs.api import JobSerializer
from annotation_site.jobs.models import Job
from annotation_site.rounds.api.report_shapes import figure, interval
from annotation_site.rounds.api.setup import RoundDetail, RoundSerializer
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import round_to_compare
from annotation_site.studies import paper_tables, results
from annotation_site.studies.forms import NewStudyForm, TableSourcesForm
from annotation_site.studies.services import start_study


class Figure(serializers.Serializer):
    value = figure()
    interval = interval()


class Estimate(Figure):
    method = serializers.CharField(source="label")
    judgments = serializers.IntegerField()


class StudyResults(serializers.Serializer):
    round = RoundDetail()
    shares = Estimate(many=True, required=False, help_text="Of a matching or preference study.")
    ratings = serializers.DictField(
        child=Estimate(many=True), required=False, help_text="By aspect."
    )


class TableRow(serializers.Serializer):
    measure = serializers.CharField(source="label")
    cells = Figure(many=True, help_text="Direct annotation, then tags.")
    paper = serializers.ListField(child=serializers.CharField(allow_blank=True))


class PaperTables(serializers.Serializer):
    table_2 = TableRow(many=True)
    table_3 = Estimate(many=True)


@operation(paginated=RoundSerializer)
def list_studies(request: ApiRequest) -> QuerySet[Round]:
    """List the studies."""
    return Round.objects.exclude(study=None)


@operation(body=NewStudyForm, response=JobSerializer, status=202)
def create_study(request: ApiRequest, **fields: Any) -> Job:
    """Prepare a matching, preference or rating study."""
    return start_study(actor=request.user, **fields)


@operation(response=StudyResults)
def read_study(request: ApiRequest, round_id: int) -> dict[str, Any]:
    """Read what a study has found."""
    round = get_object_or_404(Round.objects.exclude(study=None), pk=round_id)
    if round.kind == Round.Kind.RATING:
        return {"round": round, "ratings": dict(results.ratings(round))}
    return {"round": round, "shares": results.choice_rates(round)}


@operation(query=TableSourcesForm, response=PaperTables)
def read_paper_tables(request: ApiRequest, **chosen: Round | None) -> dict[str, Any]:
    """Read the project's own Tables 2 and 3, by default from the newest rounds and studies."""
    latest = paper_tables.latest_of_each_kind()
    newest = Round.objects.in_bulk(filter(None, latest.values()))
    if chosen["direct"] and not chosen["tags"]:
        chosen["tags"] = round_to_compare(chosen["direct"])
    rounds = {kind: chosen[kind] or (newest[pk] if pk else None) for kind, pk in latest.items()}
    matching = results.matching(rounds["matching"]) if rounds["matching"] else []
    return {"table_2": paper_tables.table_2(**rounds), "table_3": matching}


urlpatterns = [
    route("studies/", "studies", get=list_studies, post=create_study),
    route("studies/tables/", "paper-tables", get=read_paper_tables),
    route("studies/<int:round_id>/", "study", get=read_study),
]
