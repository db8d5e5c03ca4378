"""Between the JSON in `Assignment.answers` and codes, for very many rows at a time."""

import json
from collections.abc import Callable, Sequence
from itertools import islice
from operator import getitem

import numpy as np
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

from annotation_site.rounds.models import Assignment
from models.tags.schema import UNANSWERED, UNKNOWN, UNKNOWN_NAME, Codes, Schema

ANSWERS_AS_TEXT = Cast("answers", TextField())
_ROWS_AT_ONCE = 1000


def read_answers(
    assignments: QuerySet[Assignment], schema: Schema, *fields: str
) -> tuple[NDArray[np.int64], Codes]:
    """→ whole-number fields [rows, fields] and codes [rows, attributes], the oldest first"""
    lookups = [
        {None: UNANSWERED, UNKNOWN_NAME: UNKNOWN}
        | {name: code for code, name in enumerate(attribute.option_names)}
        for attribute in schema.attributes
    ]
    rows = assignments.values_list(ANSWERS_AS_TEXT, "pk", *fields).iterator(_ROWS_AT_ONCE)
    numbers = [np.empty((0, 1 + len(fields)), np.int64)]
    codes = [np.empty((0, len(lookups)), np.int16)]
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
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
    """Gives a function from a row of codes to the JSON that is stored."""
    # The two negative codes count from the end.
    pairs = [
        [
            "" if option is None else json.dumps({attribute.name: option})[1:-1]
            for option in (*attribute.option_names, None, UNKNOWN_NAME)
        ]
        for attribute in schema.attributes
    ]
    return lambda codes: f"{{{', '.join(filter(None, map(getitem, pairs, codes)))}}}"
