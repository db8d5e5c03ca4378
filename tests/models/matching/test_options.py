import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.common.errors import InputError
from models.matching.options import MatchOptions, checked_match_options, parse_pairs
from models.releases.chain import PredictorChain
from models.tags.schema.alignment import VersionedSchema
from models.tags.schema.files import load_schema


def checked(**changes):
    asked = {"top": 5, "search": "expected", "tags": {}, "colours": {}} | changes
    return checked_match_options(
        PredictorChain({"starter": VersionedSchema(load_schema("person"))}), **asked
    )


def test_names_are_read_as_people_type_them():
    tags = parse_pairs([" Top direction = Middle part, glasses=SUN,", "glasses=SUN"])
    colours = parse_pairs(["Skin=C68642,hair=rgb(1, 2, 3)"])
    assert checked(search="Paper", tags=tags, colours=colours) == MatchOptions(
        5,
        "paper",
        {"top_direction": "middle_part", "glasses": "sun"},
        {"skin": "#c68642", "hair": "#010203"},
    )


def test_a_detail_gives_way_to_the_tag_that_it_refines():
    sent_back = {"glasses": "sun", "glasses_shape": "none", "headwear": "hat", "hat": "beanie"}
    kept = {"glasses": "sun", "headwear": "hat", "hat": "beanie"}
    assert checked(tags=sent_back).tags == kept
    chain = PredictorChain({"starter": VersionedSchema(load_schema("person"))})
    assert chain.in_starter_schema(sent_back | {"top": "coat"}) == kept | {"top": "coat"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("glasses", "name=value"), ("=sun", "name=value"), ("a=b,A=c", "twice")],
)
def test_a_bad_pair_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_pairs([text])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"top": 0}, "from 1 to 100"),
        ({"search": "papper"}, "Did you mean 'paper'"),
        ({"tags": {"glases": "sun"}}, "Did you mean 'glasses'"),
        ({"tags": {"braid": "no", "braid_type": "bun"}}, "break a rule"),
        ({"colours": {"lips": "blue"}}, "not a part to colour"),
    ],
)
def test_a_bad_wish_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        checked(**changes)


@given(st.dictionaries(st.from_regex("[a-z]+", fullmatch=True), st.text("ab#=1", min_size=1)))
def test_pairs_read_back_as_written(pairs):
    assert parse_pairs([",".join(f"{name}={value}" for name, value in pairs.items())]) == pairs
