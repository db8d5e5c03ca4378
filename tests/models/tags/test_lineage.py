import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.common.errors import InputError
from models.tags.schema.changes import changes
from models.tags.schema.files import schema_from_data, schema_to_data
from models.tags.schema.formats import parse_yaml
from models.tags.schema.lineage import carry, data_with_lineage, read_lineage
from tests.support.tags import EXAMPLE, schemas

REVISED = """
name: example
attributes:
  - name: size
    was: length
    type: ordinal
    weight: 3
    options: [{name: cropped, was: short}, medium, long, {name: very_long, was: long}]
  - {name: parting, type: nominal, weight: 2, options: [{name: any, was: [side, middle]}, none]}
  - {name: fringe, type: nominal, options: [no, yes]}
"""


def revise(old, data):
    new = schema_from_data(data)
    return new, read_lineage(old, new, data)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"length": "short", "parting": "none"}, {"size": "cropped", "parting": "none"}),
        ({"length": "medium", "parting": "middle"}, {"size": "medium", "parting": "any"}),
        ({"length": "long", "parting": "side"}, {"parting": "any"}),
        ({"length": "unknown"}, {"size": "unknown"}),
    ],
)
def test_renames_and_merges_carry_and_a_split_does_not(before, after):
    assert carry(before, revise(EXAMPLE, parse_yaml(REVISED))[1]) == after


def test_the_difference_says_what_is_asked_again():
    found = changes(EXAMPLE, *revise(EXAMPLE, parse_yaml(REVISED)))
    assert [(change.text, change.asks_again) for change in found] == [
        ("Name length → size", False),
        ("Weight 2.25 → 3.0", False),
        ("Split long → long, very_long", True),
        ("Renamed short → cropped", False),
        ("Merged side, middle → any", False),
        ("New attribute", True),
        ("Removed: when length is short, parting is none", False),
    ]


def test_a_past_that_never_was_is_refused():
    with pytest.raises(InputError, match=r"'was' in size.*Did you mean 'short'"):
        revise(EXAMPLE, parse_yaml(REVISED.replace("was: short", "was: shrt")))


@given(schemas(), st.randoms(use_true_random=False))
def test_labels_follow_their_options_through_any_shuffle_and_swap_of_names(old, rng):
    data, renamed = schema_to_data(old), {}
    for entry in data["attributes"]:
        names = [option["name"] for option in entry["options"]]
        renamed[entry["name"]] = dict(zip(names, rng.sample(names, len(names)), strict=True))
        entry["options"] = [
            {"name": new, "was": was} for was, new in renamed[entry["name"]].items()
        ]
        rng.shuffle(entry["options"])
    rng.shuffle(data["attributes"])
    new, lineage = revise(old, data)
    answers = {attribute.name: rng.choice(attribute.option_names) for attribute in old.attributes}
    assert carry(answers, lineage) == {name: renamed[name][was] for name, was in answers.items()}
    assert not any(change.asks_again for change in changes(old, new, lineage))
    assert revise(old, data_with_lineage(new, lineage)) == (new, lineage)


@given(schemas(), st.data())
def test_under_any_merges_and_splits_a_label_carries_exactly_if_it_has_one_heir(old, data):
    revised, heirs = schema_to_data(old), {}
    for entry, attribute in zip(revised["attributes"], old.attributes, strict=True):
        sources = st.lists(st.sampled_from(attribute.option_names), unique=True, max_size=3)
        entry["options"] = [{"name": f"n{n}", "was": data.draw(sources)} for n in range(3)]
        heirs[attribute.name] = {
            name: [new["name"] for new in entry["options"] if name in new["was"]]
            for name in attribute.option_names
        }
    answers = {one.name: data.draw(st.sampled_from(one.option_names)) for one in old.attributes}
    expected = {name: heirs[name][was] for name, was in answers.items()}
    carried = carry(answers, revise(old, revised)[1])
    assert carried == {name: new[0] for name, new in expected.items() if len(new) == 1}
