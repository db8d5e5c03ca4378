"""What a study found, with 95% intervals."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import counted
from annotation_site.studies.choosing import QUESTION
from models.tags.agreement.intervals import clustered_mean_interval, wilson_interval


@dataclass(frozen=True)
class Judgment:
    photo_id: int
    arm: int | None
    answers: dict[str, Any]


@dataclass(frozen=True)
class Estimate:
    label: str
    value: float | None
    interval: tuple[float, float] | None
    judgments: int
    total: float


def matching(round: Round) -> list[Estimate]:
    """Estimate how often each method's avatar was picked out. Chance is a quarter."""
    judgments = _judgments(round)
    return [
        _choice_rate(name, [one for one in judgments if one.arm == arm], 0)
        for arm, name in enumerate(round.study.arms)
    ]


def preference(round: Round) -> list[Estimate]:
    judgments = _judgments(round)
    choices = [*enumerate(round.study.arms), (None, "No preference")]
    return [_choice_rate(name, judgments, choice) for choice, name in choices]


def choice_rates(round: Round) -> list[Estimate]:
    return matching(round) if round.kind == Round.Kind.MATCHING else preference(round)


def ratings(round: Round) -> list[tuple[str, list[Estimate]]]:
    judgments = _judgments(round)

    def mean(aspect: str, arm: int, name: str) -> Estimate:
        own = (one for one in judgments if one.arm == arm)
        return _mean(name, own, lambda answers: answers[aspect])

    return [
        (aspect, [mean(aspect, arm, name) for arm, name in enumerate(round.study.arms)])
        for aspect, _ in round.study.aspects
    ]


def _judgments(round: Round) -> list[Judgment]:
    rows = counted(round).values_list("task__item", "task__content", "answers")
    return [Judgment(photo, content.get("arm"), answers) for photo, content, answers in rows]


def _mean(
    label: str, judgments: Iterable[Judgment], score: Callable[[dict[str, Any]], float]
) -> Estimate:
    by_photo = defaultdict(list)
    for judgment in judgments:
        by_photo[judgment.photo_id].append(score(judgment.answers))
    clusters = list(by_photo.values())
    count, total = sum(map(len, clusters)), sum(map(sum, clusters))
    mean = total / count if count else None
    return Estimate(label, mean, clustered_mean_interval(clusters), count, total)


def _choice_rate(label: str, judgments: list[Judgment], choice: int | None) -> Estimate:
    """Estimate how often `choice` was made, with the union of the bootstrap and Wilson intervals.

    The bootstrap alone would claim certainty when all judges agree.
    """
    rate = _mean(label, judgments, lambda answers: answers[QUESTION] == choice)
    both = [ends for ends in (rate.interval, wilson_interval(rate.total, rate.judgments)) if ends]
    interval = (min(low for low, _ in both), max(high for _, high in both)) if both else None
    return Estimate(label, rate.value, interval, rate.judgments, rate.total)
