"""The serializers of the report's replies."""

from typing import Any

from rest_framework import serializers

from annotation_site.library.api import ItemSerializer
from annotation_site.rounds.analysis import report


def figure(**options: Any) -> serializers.Field:
    return serializers.FloatField(allow_null=True, **options)


def interval(**options: Any) -> serializers.Field:
    return serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="At 95%.", **options
    )


def _names(**options: Any) -> serializers.Field:
    return serializers.ListField(child=serializers.CharField(), **options)


class AttributeAgreement(serializers.Serializer):
    alpha = figure(help_text="Krippendorff's, at the attribute's level.")
    alpha_interval = interval()
    fleiss_kappa = figure()
    agreement_exists = figure()
    items = serializers.IntegerField()
    reason = serializers.CharField(allow_null=True, help_text="Why α is null.")


class Agreement(serializers.Serializer):
    schema = serializers.CharField()
    items = serializers.IntegerField()
    annotators = serializers.IntegerField()
    annotations = serializers.IntegerField()
    attributes = serializers.DictField(child=AttributeAgreement())
    mean_alpha = figure()
    agreement_exists = figure()
    retrieval = serializers.DictField(allow_null=True, help_text="Agreement on the top K assets.")


class WeakAttribute(serializers.Serializer):
    name = serializers.CharField(source="attribute.name")
    column = serializers.IntegerField()
    alpha = figure()
    confused = _names(allow_null=True)
    alpha_if_merged = figure()


class RoundReport(serializers.Serializer):
    agreement = Agreement()
    last_round = serializers.IntegerField(source="last.round.pk", allow_null=True)
    weak_attributes = WeakAttribute(many=True)
    unused_options = serializers.ListField(child=_names(), help_text="Attribute and option.")
    twins = serializers.ListField(child=_names(), help_text="Assets with identical tags.")
    never_retrieved = _names()
    mean_distance = figure(source="expressibility.mean_distance")


class TrialOutcome(serializers.Serializer):
    alpha = figure()
    agreement_exists = figure()
    top_1_agreement = figure()
    distinct_assets = serializers.IntegerField(allow_null=True)


class Trial(serializers.Serializer):
    before = TrialOutcome()
    after = TrialOutcome()
    moved_count = serializers.IntegerField(
        allow_null=True, help_text="Photos with a new top asset."
    )


class AttributeReport(serializers.Serializer):
    name = serializers.CharField()
    options = _names()
    confusion = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    trial = Trial(allow_null=True)


class Dispute(serializers.Serializer):
    item = ItemSerializer()
    votes = serializers.DictField(child=serializers.IntegerField())


class Retrieval(serializers.Serializer):
    photo = ItemSerializer()
    matches = serializers.SerializerMethodField(help_text="`id`, `asset` and `distance`.")

    def get_matches(self, retrieval: report.Retrieval) -> list[dict[str, Any]]:
        return [
            {"id": asset.pk, "asset": asset.name, "distance": distance}
            for asset, distance in retrieval.matches
        ]


class DirectPicks(serializers.Serializer):
    items = serializers.IntegerField()
    agreement_exists = figure()
    interval = interval()
    reason = serializers.CharField(allow_null=True)
    picks = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()),
        help_text="By photo id: how often each asset was picked.",
    )
