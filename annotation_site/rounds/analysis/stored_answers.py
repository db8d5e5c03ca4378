"""Converts between the JSON in `Assignment.answers` and codes, for very many rows at a time."""

import json
from collections.abc import Callable, Sequence
from operator import getitem

import numpy as np
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

from annotation_site.core.database.sql import in_batches
from annotation_site.rounds.models import Assignment
from models.tags.schema import UNANSWERED, UNKNOWN, UNKNOWN_NAME, Codes, Schema

ANSWERS_AS_TEXT = Cast("answers", TextField())


def read_answers(
    assignments: QuerySet[Assignment], schema: Schema, *fields: str
) -> tuple[NDArray[np.int64], Codes]:
    """Read assignments, the oldest first, as `fields` [rows, fields] and codes [rows, names]."""
    lookups = [
        {None: UNANSWERED, UNKNOWN_NAME: UNKNOWN}
        | {name: code for code, name in enumerate(attribute.option_names)}
        for attribute in schema.attributes
    ]
    rows = assignments.values_list(ANSWERS_AS_TEXT, "pk", *fields).iterator()
    numbers = [np.empty((0, 1 + len(fields)), np.int64)]
    codes = [np.empty((0, len(lookups)), np.int16)]
    for batch in in_batches(rows):
        texts, *columns = zip(*batch, strict=True)
        answers = json.loads(f"[{','.join(texts)}]")
        by_attribute = [
            [lookup[given.get(name)] for given in answers]
            for name, lookup in zip(schema.names, lookups, strict=True)
        ]
        numbers.append(np.array(columns, np.int64).T)
        codes.append(np.array(by_attribute, np.int16).T)
    everything = np.concatenate(numbers)
    order = everything[:, 0].argsort()
    return everything[order, 1:], np.concatenate(codes)[order]


def answers_writer(schema: Schema) -> Callable[[Sequence[int]], str]:
    """Make a function that turns a row of codes into the JSON that is stored."""
    pairs = [
        [cell and json.dumps({name: cell})[1:-1] for cell in cells]
        for name, cells in zip(schema.names, schema.cells, strict=True)
    ]
    return lambda codes: f"{{{', '.join(filter(None, map(getitem, pairs, codes)))}}}"
