import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_engine.draft import Wishes, chosen_style
from avatar_engine.figure.palette import PARTS
from avatar_engine.figure.style import checked_style
from avatar_engine.figure.vocabulary import figure_schema
from avatar_engine.words import data, read_prompt, words_by_topic
from avatar_engine.words.data import data_file
from avatar_engine.words.lexicon import lexicon
from benchmarks.prompts import holds, judged
from models.common.errors import InputError
from models.tags.schema.formats import parse_yaml

PROMPTS = Path(__file__).parents[1] / "data" / "prompts"
HER = checked_style(
    {"side_length": "long", "top_curl": "wavy", "styling": "feminine", "top": "jacket"}
    | {"hat": "cap", "glasses": "clear", "neckwear": "scarf"},
    {"hair": "#302018", "skin": "#aa7755", "top": "#204080", "inner": "#20a040"},
)
PHRASES = sorted(" ".join(tokens) for tokens in lexicon())
LINKS = [" ".join(tokens) for tokens, term in lexicon().items() if term.link]


def changes(prompt, before=HER):
    after, _ = chosen_style(Wishes(prompt), before.tags, before.colours)
    tags = {name for name, _ in after.tags.items() - before.tags.items()}
    return tags | {f"{part}:" for part, _ in after.colours.items() - before.colours.items()}


def test_every_fact_of_the_examples_is_in_its_figure():
    facts = list(judged(PROMPTS / "examples.yaml"))
    assert len(facts) > 150
    assert [fact for fact in facts if not fact[-1]] == []


def test_the_benchmark_fails_what_a_figure_lacks():
    assert holds("top:blue", HER, HER)
    for check in ("top:red|green", "top=coat", "cape:red"):
        assert not holds(check, HER, HER)


@pytest.mark.parametrize(
    ("prompt", "changed"),
    [
        ("[V] with yellow hair", "hair: hair_colour"),
        ("a girl with yellow hair", "hair: hair_colour"),
        ("make the coat red", "top:"),
        ("make the shirt pink", "inner:"),
        ("take off the hat", "hat headwear"),
        ("shorter hair", "side_length"),
        ("give him earrings", "earrings earrings:"),
        ("don't change the hair, make the shoes purple", "shoes:"),
        ("don't make the hair red", ""),
        ("no tie and no ponytail", ""),
        ("on a beach, holding a red hat", ""),
    ],
)
def test_a_prompt_changes_only_what_it_names(prompt, changed):
    assert changes(prompt) == set(changed.split())


def test_a_role_changes_a_persons_outfit_and_not_the_person():
    assert not changes("as a wizard") & {"facial_hair", "apparent_age", "styling", "hair:"}
    veiled = checked_style({"hat": "hijab"})
    assert "top_pattern" in changes("as a sailor", veiled)
    assert "hat" not in changes("as a sailor", veiled)


def test_typed_tags_beat_the_prompt_unless_they_are_a_whole_draft():
    style, _ = chosen_style(Wishes("a sailor in red", {"hat": "none"}, {"top": "blue"}), {}, {})
    assert (style["hat"], style.colours["top"]) == ("none", "#0000ff")
    edited, _ = chosen_style(Wishes("take off the hat", HER.tags, HER.colours), {}, {})
    assert (edited["hat"], edited.colours) == ("none", HER.colours)


@pytest.mark.parametrize(
    "word", ["Japanese", "Nigerian", "black", "white", "Asian", "Afro-Caribbean", "Middle Eastern"]
)
@pytest.mark.parametrize("who", ["woman", "doctor"])
def test_a_nationality_or_an_ethnicity_sets_nothing_and_is_reported(word, who):
    plain, said = read_prompt(f"a {who}"), read_prompt(f"a {word} {who}")
    assert (said.tags, said.colours) == (plain.tags, plain.colours)
    assert said.unused == re.split("[ -]", word.lower())


@pytest.mark.parametrize(
    ("prompt", "unused"),
    [
        ("a tall man who is wearing a very long coat", ""),
        ("a pirate with a green parrot", "green parrot"),
        ("a woman holding a red hat", "holding red hat"),
        ("a man in an old silk coat", "old silk"),
        ("a scarf and a necklace", "necklace"),
        ("a sweater over a pink shirt", "pink shirt"),
        ("帽子 🎩", "帽子"),
    ],
)
def test_words_that_could_not_be_used_are_reported(prompt, unused):
    assert read_prompt(prompt).unused == unused.split()


def test_the_lexicon_sets_only_what_the_vocabulary_has_and_reaches_all_of_it():
    schema, ladders, reached = figure_schema(), data_file("grammar")["ladders"], set()
    for term in lexicon().values():
        for setting in (*term.meaning, *(one for some in term.qualities.values() for one in some)):
            if setting.is_colour:
                assert setting.name in PARTS
                assert re.fullmatch("#[0-9a-f]{6}", setting.options[0])
            elif setting.name not in ladders:
                assert set(setting.options) <= set(schema.attribute(setting.name).option_names)
                reached.add((setting.name, setting.options[0]))
    for name in ("top", "bottom", "shoes", "hat", "neckwear", "top_pattern", "expression", "build"):
        options = set(schema.attribute(name).option_names) - {"none"}
        assert {(name, option) for option in options} <= reached


def test_no_file_of_the_lexicon_has_a_key_twice():
    # The quick loader would keep only the last.
    for path in Path(data.__file__).parent.glob("*.yaml"):
        assert parse_yaml(path.read_text()) == data_file(path.stem)


def test_every_noun_and_role_is_used_when_it_stands_alone():
    nouns = [" ".join(tokens) for tokens, term in lexicon().items() if term.slot]
    assert set(words_by_topic()["roles"]) < set(nouns)
    assert [noun for noun in nouns if read_prompt(noun).unused] == []


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PHRASES) | st.sampled_from(LINKS) | st.text(max_size=5), max_size=14)
)
def test_any_words_give_a_figure(words):
    for tags, colours in (({}, {}), (HER.tags, HER.colours)):
        style, _ = chosen_style(Wishes(" ".join(words)), tags, colours)
        assert checked_style(style.tags, style.colours) == style


def test_a_prompt_past_the_limit_is_refused():
    assert read_prompt("red, " * 399 + "shirt").tags["top"] == "shirt"
    with pytest.raises(InputError, match="2,000 characters"):
        read_prompt("x" * 2001)
