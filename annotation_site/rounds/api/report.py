"""The design report and its drill-downs."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation_site.accounts.authentication import ApiRequest
from annotation_site.core.api.inputs import Input
from annotation_site.core.api.operations import operation, route
from annotation_site.core.api.paging import LazyList
from annotation_site.rounds.analysis.direct_results import DirectResults
from annotation_site.rounds.analysis.report import Report, confusion, disputed, votes_on
from annotation_site.rounds.analysis.results import Results, items_by_id
from annotation_site.rounds.api import report_shapes
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import tagging_rounds
from models.common.errors import InputError
from models.tags.agreement import what_if
from models.tags.schema.files import MAX_WEIGHT


class AssetsQuery(Input):
    assets = serializers.BooleanField(default=False, help_text="The assets, and not the photos.")


class OptionsQuery(AssetsQuery):
    first = serializers.CharField(default="", allow_blank=True, help_text="An option.")
    second = serializers.CharField(default="", allow_blank=True, help_text="Another option.")


class WhatIfQuery(OptionsQuery):
    weight = serializers.FloatField(
        min_value=0, max_value=MAX_WEIGHT, default=None, allow_null=True
    )


class MatchesQuery(Input):
    far = serializers.BooleanField(default=False, help_text="Only those far from every asset.")


@operation(query=AssetsQuery, response=report_shapes.RoundReport)
def read_report(request: ApiRequest, round_id: int, assets: bool) -> Report:
    """Read a tagging round's agreement, and what it says about the schema."""
    return _report(round_id, assets)


@operation(query=WhatIfQuery, response=report_shapes.AttributeReport)
def read_attribute(
    request: ApiRequest,
    round_id: int,
    column: int,
    assets: bool,
    first: str,
    second: str,
    weight: Any,
) -> dict[str, Any]:
    """Read an attribute's confusions, and try merging two options or a new weight.

    `column` is the attribute's place in the schema, from 0.
    """
    report = _report(round_id, assets, column)
    attribute, trial = report.schema.attributes[column], None
    if first or second:
        trial = report.what_if(what_if.merging(report.schema, attribute.name, first, second))
    elif weight is not None:
        trial = report.what_if(what_if.reweighing(report.schema, attribute.name, weight))
    matrix = confusion(report.results, column)
    options = attribute.option_names
    return {"name": attribute.name, "options": options, "confusion": matrix, "trial": trial}


@operation(query=OptionsQuery, paginated=report_shapes.Dispute)
def list_disputes(
    request: ApiRequest, round_id: int, column: int, assets: bool, first: str, second: str
) -> LazyList:
    """List the items on which annotators differ, or differ between two given options."""
    results = _report(round_id, assets, column).results
    attribute = results.schema.attributes[column]
    pair = (attribute.code_of(first), attribute.code_of(second)) if first or second else None
    if pair and min(pair) < 0:
        raise InputError("`unknown` is no vote, so nobody disputes it.")
    rows = disputed(results, column, pair)
    row_of = dict(zip(results.item_ids[rows].tolist(), rows, strict=True))

    def rows_for(ids: Sequence[int]) -> list[dict[str, Any]]:
        votes = votes_on(results, column, [row_of[pk] for pk in ids])
        found = zip(items_by_id(list(ids)), votes, strict=True)
        return [{"item": item, "votes": counts} for item, counts in found]

    return LazyList(list(row_of), rows_for)


@operation(query=MatchesQuery, paginated=report_shapes.Retrieval)
def list_matches(request: ApiRequest, round_id: int, far: bool) -> LazyList:
    """List each tagged photo with its five nearest assets."""
    report = _report(round_id, assets=False)
    if (found := report.expressibility) is None:
        return LazyList.of({})
    ids = report.results.item_ids[found.photos].tolist()
    position = {ids[at]: at for at in (sorted(found.far) if far else range(len(ids)))}
    return LazyList(list(position), lambda page: report.retrievals(position[pk] for pk in page))


@operation(response=report_shapes.DirectPicks)
def read_picks(request: ApiRequest, round_id: int) -> DirectResults:
    """Read a direct round's picks, and how often they agree."""
    return DirectResults(get_object_or_404(Round, pk=round_id, kind=Round.Kind.DIRECT))


def _report(round_id: int, assets: bool, column: int = 0) -> Report:
    round = get_object_or_404(tagging_rounds(), pk=round_id)
    if column >= len(round.schema.attributes):
        raise Http404
    return Report(round, Results(round, assets=True) if assets else None)


urlpatterns = [
    route("rounds/<int:round_id>/report/", "report", get=read_report),
    route("rounds/<int:round_id>/report/<int:column>/", "attribute", get=read_attribute),
    route("rounds/<int:round_id>/report/<int:column>/disputes/", "disputes", get=list_disputes),
    route("rounds/<int:round_id>/matches/", "matches", get=list_matches),
    route("rounds/<int:round_id>/picks/", "picks", get=read_picks),
]
