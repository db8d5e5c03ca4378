"""Continuing a round under a new schema version, asking again only what did not carry over."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from annotation_site.accounts.access import Actor
from annotation_site.accounts.audit import record
from annotation_site.library.models import Item
from annotation_site.library.selectors import assets_in_order, catalogue_of
from annotation_site.rounds.models import Assignment, Exclusion, Member, Round, Task, Verdict
from annotation_site.rounds.places import recount
from annotation_site.rounds.selectors import progress
from annotation_site.rounds.services import add_tasks, create_round, set_open
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.selectors import Translate, translator
from models.tags.errors import InputError
from models.tags.schema import UNANSWERED

_KEPT_SETTINGS = (
    *("system", "instructions", "overlap", "asset_overlap"),
    *("is_for_everyone", "aggregation", "gold_percent"),
)


@dataclass
class _Said:
    """One person's answers about one item."""

    answers: dict[str, str]
    is_prefilled: bool = False


@transaction.atomic
def continue_round(*, actor: Actor, previous: Round, version: SchemaVersion, name: str) -> Round:
    """Close `previous`, which goes on reading as it did, and start its successor."""
    if previous.version not in version.history[:-1]:
        raise InputError(f"{previous} uses {previous.version}. Choose a later version of that.")
    kept = {setting: getattr(previous, setting) for setting in _KEPT_SETTINGS}
    round = create_round(actor=actor, name=name, version=version, previous=previous, **kept)
    set_open(actor=actor, round=previous, is_open=False)
    for member in previous.members.filter(person__origin="team"):
        Member.objects.create(round=round, person=member.person, takes=member.takes)
    for exclusion in previous.exclusions.all():
        Exclusion.objects.create(round=round, person=exclusion.person)
    translate = translator(previous.schema_version, version)
    gold = _carry_verdicts(previous, round, translate)
    _carry_answers(previous, round, translate, gold)
    _queue_assets_that_lost_tags(previous, round)
    recount(round, round.tasks.all())
    left = progress(round).left
    record(actor, "round.carry", f"Carried {previous} into {round}; {left:,} answers are to come")
    return round


def _carry_verdicts(previous: Round, round: Round, translate: Translate) -> set[int]:
    """Gives the items that stay gold: those whose key is still whole."""
    gold = set()
    for verdict in previous.verdicts.all():
        answers = translate(verdict.answers)
        role = verdict.gold if len(answers) == len(round.schema.names) else ""
        Verdict.objects.create(round=round, item_id=verdict.item_id, answers=answers, gold=role)
        if role:
            gold.add(verdict.item_id)
            task = Task.objects.create(
                round=round, item_id=verdict.item_id, role=role, needed=0, free=0, position=0
            )
            done = previous.assignments.filter(task__item=verdict.item_id, state="done")
            Assignment.objects.bulk_create(
                _carried(task, attempt.person_id, _Said(translate(attempt.answers)))
                for attempt in done.exclude(task__role=Task.Role.REGULAR)
            )
    return gold


def _carry_answers(previous: Round, round: Round, translate: Translate, gold: set[int]) -> None:
    said: dict[int, dict[int, _Said]] = defaultdict(dict)
    done = previous.assignments.filter(state=Assignment.State.DONE, task__role=Task.Role.REGULAR)
    for item_id, person_id, answers, prefilled in done.values_list(
        "task__item", "person", "answers", "is_prefilled"
    ):
        entry = said[item_id].setdefault(person_id, _Said({}))
        entry.answers |= answers
        entry.is_prefilled |= prefilled
    old_tasks = previous.tasks.filter(role=Task.Role.REGULAR).select_related("item")
    positions = {task.item: task.position for task in old_tasks}
    settled = _system_answers(round)
    tasks, assignments = [], []
    for item, position in positions.items():
        people = said[item.pk]
        for entry in people.values():
            entry.answers = translate(entry.answers)
        needed = 0 if item.pk in gold else round.overlap_for(item)
        groups = _questions_by_answerers(round, people)
        if item in settled and previous.tasks.filter(item=item).exclude(questions=[]).exists():
            groups = _without_settled(groups, settled[item])
        for answerers, questions in groups.items():
            asked = [] if len(questions) == len(round.schema.names) else questions
            task = Task(
                round=round, item=item, questions=asked, needed=needed, free=0, position=position
            )
            tasks.append(task)
            for person_id in answerers:
                part = {name: people[person_id].answers[name] for name in questions}
                assignments.append(
                    _carried(task, person_id, _Said(part, people[person_id].is_prefilled))
                )
    Task.objects.bulk_create(tasks)
    Assignment.objects.bulk_create(assignments)


Groups = dict[frozenset[int], list[str]]


def _questions_by_answerers(round: Round, people: Mapping[int, _Said]) -> Groups:
    """Each group becomes one task, so nobody is asked what they have answered."""
    groups: Groups = defaultdict(list)
    for name in round.schema.names:
        groups[frozenset(who for who in people if name in people[who].answers)].append(name)
    return groups


def _without_settled(groups: Groups, settled: set[str]) -> Groups:
    """An asset that was asked only what its system lacked is not now asked all the rest."""
    unasked = [name for name in groups.pop(frozenset(), []) if name not in settled]
    return groups | ({frozenset(): unasked} if unasked else {})


def _system_answers(round: Round) -> dict[Item, set[str]]:
    """For each asset, the attributes that its system's own tags answer, or never did."""
    if round.system is None or round.previous is None:
        return {}
    old_version, schema = round.previous.schema_version, round.schema
    before = catalogue_of(round.system, old_version)
    after = catalogue_of(round.system, round.schema_version)
    translate = translator(old_version, round.schema_version)
    settled = {}
    assets = assets_in_order(round.system, after)
    for asset, old, new in zip(assets, before.codes, after.codes, strict=True):
        gaps = {
            name: "unknown"
            for name, code in zip(before.schema.names, old, strict=True)
            if code == UNANSWERED
        }
        settled[asset] = set(schema.decode(new)) | set(translate(gaps))
    return settled


def _queue_assets_that_lost_tags(previous: Round, round: Round) -> None:
    """The search needs the assets in the new terms too, even if the round never tagged them."""
    in_round = set(round.tasks.values_list("item", flat=True))
    questions = {
        asset: [name for name in round.schema.names if name not in settled]
        for asset, settled in _system_answers(round).items()
        if asset.pk not in in_round and asset.can_be_seen and len(settled) < len(round.schema.names)
    }
    add_tasks(round, list(questions), questions)


def _carried(task: Task, person_id: int, said: _Said) -> Assignment:
    return Assignment(
        round=task.round,
        task=task,
        person_id=person_id,
        state=Assignment.State.DONE,
        origin=Assignment.Origin.CARRIED,
        answers=said.answers,
        is_prefilled=said.is_prefilled,
    )
