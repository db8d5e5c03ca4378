from collections import Counter

import numpy as np
import pytest

from models.common.errors import InputError
from models.datasets.sampling import stratified_order
from models.tags.agreement import what_if
from models.tags.expressibility import asset_groups, expressibility
from models.tags.search import AssetSearch
from tests.support.tags import EXAMPLE, catalogue_of, codes, table_of


def test_far_photos_twins_and_assets_that_are_never_retrieved():
    twins = dict.fromkeys("abcde", "long side")
    catalogue = catalogue_of(**twins, f="long middle", g="- -")
    photos = np.array([codes(row) for row in ("medium side", "long side", "- -", "short side")])
    reach = expressibility(photos, AssetSearch(catalogue))
    assert reach.photos[reach.far].tolist() == [3, 0]
    assert reach.never_retrieved.tolist() == [5]
    assert [group.tolist() for group in asset_groups(catalogue)] == [[0, 1, 2, 3, 4], [5]]


def test_merging_the_confused_pair_shows_its_gain_and_its_cost():
    table = table_of(a=["long side", "long middle"], b=["short none", "short none"])
    assert what_if.most_confused(EXAMPLE.attribute("parting"), table.votes(1)) == (1, 2)
    catalogue = catalogue_of(x="long side", y="long middle", z="short none")
    merge = what_if.merging(EXAMPLE, "parting", "middle", "side")
    before, after = what_if.try_out(merge, table, catalogue)
    assert (before.alpha, after.alpha) == (pytest.approx(0.4), 1)
    assert (before.top_1_agreement, after.top_1_agreement) == (0.5, 1)
    assert (before.distinct_assets, after.distinct_assets) == (3, 2)


def test_a_new_weight_shows_which_photos_get_another_asset():
    catalogue = catalogue_of(x="long middle", y="medium side")
    heavier = what_if.reweighing(EXAMPLE, "parting", 5)
    before, after = what_if.try_out(heavier, table_of(a=["long side"]), catalogue)
    assert (before.best_assets.tolist(), after.best_assets.tolist()) == ([0], [1])


def test_only_neighbours_on_a_scale_can_merge():
    with pytest.raises(InputError, match="neighbouring"):
        what_if.merging(EXAMPLE, "length", "short", "long")


def test_a_sample_is_balanced_however_lopsided_the_photos():
    groups = {n: ("rare" if n < 20 else "common", n % 2) for n in range(500)}
    order = stratified_order(groups, "seed")
    assert set(Counter(groups[n] for n in order[:20]).values()) == {5}
    assert sorted(order) == list(groups)
    assert order == stratified_order(groups, "seed") != stratified_order(groups, "other")
