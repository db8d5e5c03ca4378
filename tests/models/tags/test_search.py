from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from models.common.errors import InputError
from models.tags.catalogue import Asset, Catalogue
from models.tags.search import AssetSearch
from tests.support.tags import catalogue_of, codes, rows_of, schemas


def slow_distance(schema, photo, asset):
    total = Fraction()
    for attribute, mine, theirs in zip(schema.attributes, photo, asset, strict=True):
        if mine < 0:
            continue
        if attribute.is_ordinal:
            gap = len(attribute.options) - 1 if theirs < 0 else abs(mine - theirs)
        else:
            gap = mine != theirs
        total += Fraction(str(attribute.weight)) * gap
    return total


@given(st.data())
def test_the_search_equals_an_exact_slow_one(data):
    schema = data.draw(schemas())
    assets = data.draw(rows_of(schema, min_size=1, max_size=15))
    photos = data.draw(rows_of(schema, min_size=1, max_size=4))
    named = {f"asset {number}": row for number, row in enumerate(assets)}
    catalogue = Catalogue.from_rows(schema, ((Asset(name), row) for name, row in named.items()))
    assume(catalogue.tagged.any())
    ranking = AssetSearch(catalogue).nearest(np.array(photos), 5)
    for photo, found, distances in zip(photos, ranking.assets, ranking.distances, strict=True):
        tagged = ((name, row) for name, row in named.items() if max(row) >= 0)
        expected = sorted((slow_distance(schema, photo, row), name) for name, row in tagged)[:5]
        assert [catalogue.assets[row].name for row in found] == [name for _, name in expected]
        assert distances == pytest.approx([float(distance) for distance, _ in expected])


def test_a_missing_tag_costs_the_most_and_an_untagged_asset_is_out_of_reach():
    search = AssetSearch(catalogue_of(a="- side", b="long -", c="- -", d="short middle"))
    assert search.distances(codes("medium side")[None]).tolist() == [[4.5, 4.25, np.inf, 4.25]]


def test_expected_distance_hedges_between_likely_tags():
    search = AssetSearch(catalogue_of(a="short none", b="medium none", c="long none"))
    ranking = search.nearest_expected([np.array([[0.4, 0.25, 0.35]]), np.zeros((1, 3))], 1)
    assert (ranking.assets[0, 0], ranking.distances[0, 0]) == (1, pytest.approx(0.75 * 2.25))


def test_a_catalogue_with_no_tags_is_refused():
    with pytest.raises(InputError, match="no tagged asset"):
        AssetSearch(catalogue_of(a="- -"))
