import csv

import numpy as np
import pytest

from models.tags.aggregation import DAWID_SKENE, MAJORITY, aggregate, dawid_skene
from models.tags.schema import Attribute, Option, Schema
from models.tags.schema.rules import with_implied
from models.tags.table import TagTable
from tests.support.tags import EXAMPLE, codes, table_of


@pytest.mark.parametrize(
    ("rows", "expected", "unsettled"),
    [
        (["long side", "long side", "medium none"], "long side", [False, False]),
        (["long side", "medium side"], "- side", [True, False]),
        (["long side", "medium side", "unknown side"], "- side", [True, False]),
        (["long side", "unknown side", "unknown side"], "unknown side", [False, False]),
        (["long side", "unknown side"], "long side", [False, False]),
        (["long side", "- side", "- side"], "long side", [False, False]),
        (["short side"], "short -", [False, True]),
        ([], "- -", [False, False]),
    ],
)
def test_majority_vote(rows, expected, unsettled):
    result = aggregate(table_of(item=rows))
    assert result.codes[0].tolist() == codes(expected).tolist()
    assert result.unsettled[0].tolist() == unsettled


@pytest.mark.parametrize("method", [MAJORITY, DAWID_SKENE])
def test_a_tie_stays_a_tie_until_a_verdict(method):
    table = table_of(item=["long side", "medium side"])
    assert aggregate(table, method).unsettled.tolist() == [[True, False]]
    decided = aggregate(table, method, codes("medium -")[None])
    assert EXAMPLE.decode(decided.codes[0]) == {"length": "medium", "parting": "side"}
    assert not decided.unsettled.any()


def test_a_rule_fills_only_what_is_open():
    assert with_implied(EXAMPLE, {"length": "short"}) == {"length": "short", "parting": "none"}
    assert with_implied(EXAMPLE, {"length": "long"}) == {"length": "long"}


def reference(shared_data, name):
    with (shared_data / "agreement" / name).open() as file:
        return list(csv.reader(file))[1:]


def test_dawid_and_skenes_own_class_shares(shared_data):
    items, raters, labels = np.array(reference(shared_data, "dawid_skene1979.csv"), int).T - 1
    beliefs = dawid_skene(items, raters, labels, item_count=45, class_count=4)
    assert beliefs.mean(axis=0).round(2).tolist() == [0.40, 0.42, 0.11, 0.07]


@pytest.mark.parametrize(("method", "accuracy"), [(MAJORITY, 0.759), (DAWID_SKENE, 0.898)])
def test_bluebirds(shared_data, method, accuracy):
    schema = Schema("birds", (Attribute("species", "nominal", 1, (Option("0"), Option("1"))),))
    truth = dict(reference(shared_data, "bluebirds_truth.csv"))
    rows = (
        (item, rater, [int(label)])
        for item, rater, label in reference(shared_data, "bluebirds.csv")
    )
    found = aggregate(TagTable.from_rows(schema, rows, truth), method).codes[:, 0]
    assert round(np.mean(found == np.array(list(truth.values()), int)), 3) == accuracy
