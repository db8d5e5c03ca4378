"""Turning Label Studio's annotations, which it never checks, into answers that fit a schema."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np

from models.tags.errors import InputError, listing
from models.tags.labels import Labels
from models.tags.rules import broken_rules
from models.tags.schema import UNANSWERED, Schema, spelling_key
from models.tags.table import TagTable

Record = Mapping[str, Any]
Picks = Iterable[tuple[int, Any]]
"""Each an attribute's column, and the value of a result for it."""


class _Row(NamedTuple):
    task: object
    codes: tuple[int, ...]
    time: float
    seconds: float
    is_prefilled: bool


class Collector:
    """Skips and drafts never become labels. Whatever else is left out goes into `problems`."""

    def __init__(self, schema: Schema, source: str) -> None:
        self.schema, self.source = schema, source
        self.problems: list[str] = []
        self._columns = {spelling_key(name): column for column, name in enumerate(schema.names)}
        self._known: dict[str, int | None] = {}
        self._ignored: set[str] = set()
        self._rows: dict[tuple[str, str], _Row] = {}

    def add_task(self, task: Record, item: str, annotator_of: Callable[[Record], str]) -> None:
        """A task as the API and the JSON export give it."""
        predicted = [
            _time(prediction.get("created_at"))
            for prediction in task.get("predictions") or ()
            if isinstance(prediction, dict) and prediction.get("result")
        ]
        for annotation in task.get("annotations") or ():
            if annotation.get("was_cancelled"):
                continue
            results = annotation.get("result") or ()
            made = _time(annotation.get("created_at"))
            is_prefilled = bool(
                annotation.get("parent_prediction")
                or any(time < made for time in predicted)
                or any(result.get("origin", "manual") != "manual" for result in results)
            )
            who = annotator_of(annotation)
            self._add(task.get("id"), item, who, self._picks(results), annotation, is_prefilled)

    def add_flat(self, row: Record, item: str, annotator: str) -> None:
        """A row of JSON_MIN or CSV, where answers stand among the task's data."""
        picks = [
            (column, _unflattened(value))
            for name, value in row.items()
            if (column := self._column(name)) is not None and value not in ("", None)
        ]
        self._add(row.get("id"), item, annotator, picks, row, is_prefilled=False)

    def labels(self) -> Labels:
        keys, rows = list(self._rows), list(self._rows.values())
        table = TagTable.from_rows(
            self.schema, ((*key, row.codes) for key, row in self._rows.items())
        )
        codes = table.codes.copy()
        for rule, broken in broken_rules(self.schema, table.codes):
            for number, column in np.argwhere(broken & (codes != UNANSWERED)):
                attribute = self.schema.attributes[column]
                answer = f"{attribute.name} '{attribute.name_of(codes[number, column])}'"
                self._note(rows[number].task, *keys[number], f"{answer} breaks a rule: {rule}.")
            codes[broken] = UNANSWERED
        ignored = listing(sorted(self._ignored), most=50)
        notes = (f"{self.source}: ignored answers to: {ignored}",) if ignored else ()
        return Labels(
            replace(table, codes=codes, notes=notes),
            times=np.array([row.time for row in rows]),
            seconds=np.array([row.seconds for row in rows]),
            is_prefilled=np.array([row.is_prefilled for row in rows], bool),
            problems=tuple(self.problems),
        )

    def _picks(self, results: Iterable[Record]) -> Iterator[tuple[int, Any]]:
        for result in results:
            name = result.get("from_name") or result.get("type") or "a nameless control"
            if (column := self._column(name)) is None:
                self._ignored.add(name[:60])
            else:
                yield column, result.get("value")

    def _column(self, name: str) -> int | None:
        if name not in self._known:
            self._known[name] = self._columns.get(spelling_key(name))
        return self._known[name]

    def _add(
        self, task: object, item: str, who: str, picks: Picks, facts: Record, is_prefilled: bool
    ) -> None:
        codes = self._codes(task, item, who, picks)
        if max(codes) == UNANSWERED:
            self._note(task, item, who, "no answer fits the schema.")
            return
        time = _time(facts.get("updated_at") or facts.get("created_at"))
        row = _Row(task, codes, time, _seconds(facts.get("lead_time")), is_prefilled)
        other = self._rows.setdefault((item, who), row)
        if other.codes != codes:
            self._note(task, item, who, "annotated twice, differently. The later one counts.")
        if not time < other.time:
            self._rows[item, who] = row

    def _codes(self, task: object, item: str, who: str, picks: Picks) -> tuple[int, ...]:
        codes, refused = [UNANSWERED] * len(self.schema.attributes), set()
        for column, value in picks:
            attribute = self.schema.attributes[column]
            try:
                code = attribute.code_of(_only_choice(attribute.name, value))
                if codes[column] not in (UNANSWERED, code):
                    raise InputError(f"{attribute.name} takes one answer, and has several.")
                codes[column] = code
            except InputError as error:
                self._note(task, item, who, error.message)
                refused.add(column)
        for column in refused:
            codes[column] = UNANSWERED
        return tuple(codes)

    def _note(self, task: object, item: str, who: str, problem: str) -> None:
        number = task if isinstance(task, int | str) else "with no id"
        self.problems.append(f"Task {number} ({item}), {who}: {problem}")


def _only_choice(name: str, value: Any) -> str:
    if type(value) is dict:
        choices = value["choices"] if "choices" in value else [value.get("rating")]
        if type(choices) is list:
            if len(choices) != 1:
                raise InputError(f"{name} takes one answer, and has {len(choices)}.")
            if type(choices[0]) in (str, int):
                return str(choices[0])
    raise InputError(f"The answer to {name} is not a choice.")


def _unflattened(value: Any) -> Any:
    """One choice is written bare, and anything else as the result's value, or a list of them."""
    if isinstance(value, str) and value.startswith(('{"', '[{"')):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        return value[0]
    if isinstance(value, dict):
        return value
    return {"choices": value if isinstance(value, list) else [value]}


def _time(value: Any) -> float:
    """Seconds since 1970, or NaN."""
    try:
        time = value if isinstance(value, datetime) else datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return math.nan
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()


def _seconds(value: Any) -> float:
    try:
        seconds = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
    return seconds if 0 <= seconds < math.inf else math.nan
