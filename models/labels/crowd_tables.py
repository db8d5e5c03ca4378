"""Reading Amazon Mechanical Turk's batch results and Toloka's, as they are downloaded."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from models.common.csv_files import CsvFile, no_such_column
from models.common.errors import InputError
from models.common.wording import how_many, listing, spelling_key
from models.labels.collecting import Collector, Provenance
from models.labels.labels import Columns, Labels
from models.labels.task_names import TaskNames
from models.tags.schema import Schema

# R turns Toloka's colons into dots.
WORKER_COLUMNS = ("workerid", "worker_id", "assignment:worker_id", "assignment.worker_id")
MAY_BE_CUT_OFF = re.compile(r"answer\..*|approve|reject", re.I)
"""MTurk's rows end before these columns, where it has nothing to put in them."""

_INPUT, _ANSWER = re.compile(r"input[.:]", re.I), re.compile(r"answer\.|output[.:]", re.I)
_NOT_ACCEPTED = ("rejected", "skipped", "expired", "active")
_ROWS_TO_LOOK_AT = 200

Fields = dict[str, Any]
"""A worker's answers by their paths, such as `length`, `category.label` or `length.short`."""


def is_crowd_table(csv_file: CsvFile) -> bool:
    has_workers = any(csv_file.column(name) is not None for name in WORKER_COLUMNS)
    return has_workers and any(map(_ANSWER.match, csv_file.header))


def read_crowd_table(csv_file: CsvFile, schema: Schema, columns: Columns) -> Labels:
    table = _CrowdTable(csv_file, columns)
    first = list(islice(csv_file.rows, _ROWS_TO_LOOK_AT))
    fields = _label_fields(csv_file, schema, columns, [table.answers(cells) for _, cells in first])
    collector, ignored, rejected = Collector(schema, fields), set[str](), 0
    tasks = TaskNames(csv_file.source, schema, table.item_field)
    for line, cells in chain(first, csv_file.rows):
        if table.is_rejected(cells):
            rejected += 1
            continue
        answers = table.answers(cells)
        if not cells[table.worker]:
            if answers:
                raise csv_file.error(line, "the worker's cell is empty.")
            continue
        inputs = {name: cells[column] for name, column in table.inputs.items()}
        task = tasks.add(inputs, table.cell(cells, "hitid") or " ".join(inputs.values())[:200])
        source = Provenance(f"Line {line}", task, collector.spellings.of(cells[table.worker]))
        picks = list(_picks(collector, answers, ignored))
        time = table.cell(cells, "assignmentsubmitted") or table.cell(cells, "assignmentstarted")
        collector.add(source, picks, time, table.cell(cells, "worktimeinseconds"))
    if not tasks.count:
        raise InputError(
            f"{csv_file.source} has no rows of accepted or submitted work.", "bad_table"
        )
    labels = collector.labels(tasks.subjects({}), tasks.left_out)
    remarks = [
        *(f"read {name} from '{field}'" for field, name in fields.items() if not columns.labels),
        *[f"ignored answers to: {listing(sorted(ignored), most=50)}"] * bool(ignored),
        *[f"left out {how_many(rejected, 'row')} of rejected or unfinished work"] * bool(rejected),
    ]
    notes = [f"{csv_file.source}: {remark}." for remark in remarks]
    if not len(labels.table.codes):
        raise InputError(
            f"{csv_file.source} has no answer that fits the schema '{schema.name}'. Name the label "
            f"column (--label-column). {' '.join([*notes, *labels.problems[:1]])}",
            "bad_table",
        )
    return labels.with_notes(*tasks.notes, *notes)


class _CrowdTable:
    def __init__(self, csv_file: CsvFile, columns: Columns) -> None:
        names = [columns.annotator] if columns.annotator else WORKER_COLUMNS
        workers = [column for column in map(csv_file.column, names) if column is not None]
        if not workers:
            raise no_such_column(csv_file.source, columns.annotator, csv_file.header)
        self.worker, self._item = workers[0], _INPUT.sub("", columns.item, count=1)
        self.inputs = _columns_after(_INPUT, csv_file)
        self._answers = _columns_after(_ANSWER, csv_file)
        if columns.item and (column := csv_file.column(columns.item)) is not None:
            self.inputs[self._item] = column
        self._by_key = {
            re.sub("[^a-z]", "", name.casefold()): column
            for column, name in enumerate(csv_file.header)
        }

    @property
    def item_field(self) -> str:
        """The input that the user named, or the only one. It is empty if there are several."""
        return self._item or (next(iter(self.inputs)) if len(self.inputs) == 1 else "")

    def cell(self, cells: Sequence[str], key: str) -> str:
        """Returns a row's cell. `key` is the letters of its column's name, in lower case."""
        return cells[self._by_key[key]] if key in self._by_key else ""

    def is_rejected(self, cells: Sequence[str]) -> bool:
        """Returns whether the work was not accepted, or the file marks it for rejection."""
        status = self.cell(cells, "assignmentstatus")
        is_marked = self.cell(cells, "reject") not in ("", "NA")
        is_marked |= self.cell(cells, "acceptverdict") == "-"
        return status.casefold() in _NOT_ACCEPTED or (is_marked and status.casefold() != "approved")

    def answers(self, cells: Sequence[str]) -> Fields:
        fields: Fields = {}
        for name, column in self._answers.items():
            value: Any = cells[column]
            if value.startswith(("[", "{")):
                with suppress(ValueError, RecursionError):
                    value = json.loads(value)
            fields.update(_paths("" if name.casefold() == "taskanswers" else name, value))
        return fields


def _columns_after(start: re.Pattern[str], csv_file: CsvFile) -> dict[str, int]:
    names = (name for name in csv_file.header if start.match(name))
    return {start.sub("", name, count=1): csv_file.required_column(name) for name in names}


def _paths(path: str, value: Any, depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Flattens a JSON answer. MTurk's crowd elements give a list of one object, with a key each."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if isinstance(value, dict) and depth:
        for key, inner in value.items():
            yield from _paths(f"{path}.{key}" if path else key, inner, depth - 1)
    elif value not in ("", None):
        yield path, value


def _label_fields(
    csv_file: CsvFile, schema: Schema, columns: Columns, samples: Sequence[Fields]
) -> dict[str, str]:
    """Maps fields to attributes, as the user named them.

    Failing that, a schema's only attribute gets the only field that holds its options.
    """
    paths = dict.fromkeys(chain(_columns_after(_ANSWER, csv_file), *samples))
    available = [*paths, *(path.rpartition(".")[0] for path in paths)]
    keys = set(map(spelling_key, available))
    named = {}
    for column, name in columns.attributes(schema).items():
        field = _ANSWER.sub("", column, count=1)
        if spelling_key(field) not in keys:
            raise no_such_column(csv_file.source, column, available)
        named[field] = name
    attribute, *others = schema.attributes
    if named or others or spelling_key(attribute.name) in keys:
        return named
    fitting = {
        path
        for fields in samples
        for path, value in fields.items()
        if attribute.has_option(str(value))
    }
    return dict.fromkeys(fitting, attribute.name) if len(fitting) == 1 else {}


def _picks(
    collector: Collector, fields: Fields, ignored: set[str]
) -> Iterator[tuple[int, list[Any]]]:
    """Yields a row's choices. A field holds an option, or says whether its radio button is on."""
    attributes = collector.schema.attributes
    for path, value in fields.items():
        parent, _, last = path.rpartition(".")
        column, state = collector.column(path), str(value).casefold()
        if column is None and last in ("label", "labels"):
            column = collector.column(parent)
        if column is not None:
            if isinstance(value, str) and not attributes[column].has_option(value):
                value = value.split("|")
            yield column, value if isinstance(value, list) else [value]
        elif state in ("true", "false") and (button := _button(collector, parent, last)):
            if state == "true":
                yield button[0], [button[1]]
        else:
            ignored.add(path[:60])


def _button(collector: Collector, name: str, value: str) -> tuple[int, str] | None:
    """Returns a radio button's column and option.

    A button is named after its attribute with the option as its value, or after its option.
    """
    if (column := collector.column(name)) is not None:
        return column, value
    attributes = enumerate(collector.schema.attributes)
    having = [column for column, attribute in attributes if attribute.has_option(name)]
    return (having[0], name) if len(having) == 1 else None
