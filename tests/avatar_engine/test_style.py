import pytest
from hypothesis import given
from hypothesis import strategies as st

from avatar_engine.figure.palette import PARTS, difference, worn_parts
from avatar_engine.figure.style import Style, checked_style, restyled
from avatar_engine.figure.vocabulary import checked_tags, figure_schema
from models.common.errors import InputError
from models.tags.schema.files import load_schema
from models.tags.schema.rules import check_rules
from models.vision.colours.skin import SKIN_TONES

SCHEMA = figure_schema()
EVERY_TAG = [(one.name, option) for one in SCHEMA.attributes for option in one.option_names]
SOME_TAGS = st.lists(st.sampled_from(EVERY_TAG), max_size=6).map(dict)
MEASURED = checked_style(
    {"hair_colour": "brown", "skin_tone": "medium", "clothing": "collar"},
    {"hair": "#402010", "skin": "#b08060", "top": "#204080"},
)


def is_valid(tags):
    try:
        return checked_tags(tags) == tags
    except InputError:
        return False


def assert_consistent(style):
    assert tuple(style.tags) == SCHEMA.names
    check_rules(SCHEMA, style.tags, SCHEMA.names)
    assert set(worn_parts(style.tags)) <= style.colours.keys()
    assert all(style.colour(part).shape == (3,) for part in PARTS)


def test_the_vocabulary_extends_person():
    for attribute in load_schema("person").attributes:
        assert set(attribute.option_names) <= set(SCHEMA.attribute(attribute.name).option_names)


@given(SOME_TAGS.filter(is_valid), SOME_TAGS.filter(is_valid))
def test_stated_tags_hold_and_the_rest_suit_them(first, second):
    style = checked_style(first)
    changed = restyled(style, second, {})
    for made, stated in ((style, first), (changed, second)):
        assert_consistent(made)
        assert stated.items() <= made.tags.items()
        assert checked_style(made.tags, made.colours) == made == restyled(made, {}, {})


def test_any_one_tag_can_be_changed_on_a_figure_that_has_much_on():
    busy = checked_style({"hat": "hijab", "beard": "full", "glasses": "sun", "braid_type": "locs"})
    for name, option in EVERY_TAG:
        for style in (Style(), busy):
            assert_consistent(changed := restyled(style, {name: option}, {}))
            assert changed[name] == option


@pytest.mark.parametrize(
    ("tags", "colours", "part", "expected"),
    [
        ({"hair_colour": "brown"}, {}, "hair", "#402010"),
        ({"Hair colour": "Blond"}, {}, "hair", "#d6b47a"),
        ({"hair_colour": "blond"}, {"hair": "teal"}, "hair", "#008080"),
        ({"skin_tone": "dark"}, {}, "skin", SKIN_TONES["dark"]),
        ({"top": "coat"}, {}, "top", "#204080"),
        ({"top": "lab_coat"}, {}, "top", "#f2f0ea"),
    ],
)
def test_a_stated_tag_beats_a_measured_colour_and_a_stated_colour_beats_both(
    tags, colours, part, expected
):
    assert restyled(MEASURED, tags, colours).colours[part] == expected


def test_a_suit_keeps_its_trousers_in_its_own_colour():
    suit = restyled(checked_style({"bottom": "shorts"}), {"top": "suit"}, {})
    assert (suit["bottom"], suit["shoes"]) == ("trousers", "dress_shoes")
    assert restyled(suit, {}, {"top": "red"}).colours["bottom"] == "#ff0000"
    odd = restyled(suit, {}, {"bottom": "white"})
    assert restyled(odd, {}, {"top": "red"}).colours["bottom"] == "#ffffff"


def test_people_get_different_trousers_and_shoes_that_stand_out_from_the_top():
    people = [
        checked_style({"skin_tone": tone, "styling": styling}, {"top": "#34405c"})
        for tone in SKIN_TONES
        for styling in ("masculine", "feminine")
    ]
    assert len({(one.colours["bottom"], one.colours["shoes"]) for one in people}) > 7
    assert all(difference(one.colours["bottom"], "#34405c") > 10 for one in people)


@pytest.mark.parametrize(
    ("tags", "colours", "cause"),
    [
        ({"skin_tone": "drak"}, {}, "Did you mean 'dark'"),
        ({"top": "cape"}, {}, "'cape' is not an option of top"),
        ({"shoe": "boots"}, {}, "Did you mean 'shoes'"),
        ({"braid": "no", "braid_type": "bun"}, {}, "break a rule"),
        ({"braid_count": "none", "braid_type": "bun"}, {}, "all none"),
        ({}, {"hiar": "red"}, "Did you mean 'hair'"),
        ({}, {"hair": "reddish"}, "not a colour"),
    ],
)
def test_wrong_tags_and_colours_are_named(tags, colours, cause):
    with pytest.raises(InputError, match=cause):
        checked_style(tags, colours)


def test_tags_may_be_spelt_as_people_type_them():
    typed = checked_style({"Top Direction": "Middle part", "TOP": "T-shirt", "hat": "unknown"})
    assert typed == checked_style({"top_direction": "middle_part", "top": "t_shirt"})
