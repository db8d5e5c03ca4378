"""Several predictors' answers, put together."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from avatar_engine.figure.style import checked_style
from models.common.errors import InputError
from models.predictor.combined import CombinedPrediction
from models.predictor.prediction import score_count
from models.releases.chain import PredictorChain
from models.tags.schema import Schema
from models.tags.schema.alignment import VersionedSchema
from models.tags.schema.files import load_schema, schema_from_data
from models.tags.schema.lineage import read_lineage
from models.tags.schema.rules import rule_breakers
from tests.support.predictors import SPECTACLES, edited, options, scores_for

PORTRAIT = VersionedSchema(load_schema("portrait"))


def after(versioned, **changes):
    data = edited(versioned.schema, **changes) | {"rules": []}
    schema = schema_from_data(data)
    return VersionedSchema(
        schema, [*versioned.history, read_lineage(versioned.schema, schema, data)]
    )


def chain_of(*releases, untrained=()):
    """`untrained` has a collection of attributes for each release."""
    names = [f"run-{at}" for at in range(len(releases))]
    members = dict(zip(names, releases, strict=True)) | {"starter": PORTRAIT}
    return PredictorChain(members, dict(zip(names, untrained, strict=False)))


def combined_of(chain, *answers):
    """One set of answers for each predictor that runs."""
    pairs = zip(chain.running, answers, strict=True)
    return CombinedPrediction(
        chain, [np.float32(scores_for(chain.schemas[at], one)) for at, one in pairs]
    )


def test_only_predictors_with_something_to_add_are_run():
    renamed, merged = (
        after(PORTRAIT, **SPECTACLES),
        after(PORTRAIT, glasses=options("none", worn=["clear", "sun"])),
    )
    assert chain_of(renamed, VersionedSchema(load_schema("hairstyle"))).running == [0]
    assert chain_of(merged).running == chain_of(after(PORTRAIT, glasses=None)).running == [0, 1]


def test_names_are_followed_through_versions_that_were_never_released_and_back():
    second = after(PORTRAIT, glasses=options("none", "sun", round="clear", square="clear"))
    fourth = after(
        after(second, glasses={"name": "eyewear"}),
        eyewear=options("none", "sun", "round", boxy="square"),
    )
    tags = combined_of(chain_of(fourth, second), {"eyewear": "boxy"}).tags()
    assert (tags["eyewear"]["value"], tags["glasses"]["value"], tags["glasses"]["was"]) == (
        "boxy",
        "square",
        ["clear"],
    )
    tags = combined_of(chain_of(second, fourth), {"glasses": "square"}).tags()
    assert tags["eyewear"] == {"value": "boxy", "confidence": 0.75}


def test_what_is_drawn_is_what_is_reported_even_where_probabilities_add_up_otherwise():
    split = after(PORTRAIT, glasses=options("none", "sun", round="clear", square="clear"))
    scores = np.float32(scores_for(split.schema, {}))
    scores[-17:-13] = [0.4, 0, 0.3, 0.3]
    combined = CombinedPrediction(chain_of(split), [scores])
    assert combined.tags()["glasses"]["value"] == combined.starter_tags["glasses"] == "none"


@pytest.mark.parametrize(("guess", "undrawable"), [("hat", {}), ("none", {"headwear": "cap"})])
def test_the_starters_guess_stands_in_for_a_new_option_unless_it_was_overridden(guess, undrawable):
    chain = chain_of(after(PORTRAIT, headwear=options("none", "hat", "scarf", "turban", "cap")))
    combined = combined_of(chain, {"headwear": "cap"}, {"headwear": guess})
    assert (combined.starter_tags["headwear"], combined.undrawable()) == (guess, undrawable)
    assert combined.with_overrides({"headwear": "cap"}).undrawable() == {"headwear": "cap"}


def test_a_namesake_with_other_options_does_not_move_the_hair():
    lengths = {"name": "top_length", "type": "ordinal", "options": ["cropped", "short", "long"]}
    clothes = VersionedSchema(schema_from_data({"name": "clothes", "attributes": [lengths]}))
    combined = combined_of(chain_of(clothes), {"top_length": "long"}, {"top_length": "bald"})
    assert combined.tags()["top_length"] == {"value": "long", "confidence": 0.75}
    assert combined.starter_tags["top_length"] == "bald"


def test_rules_and_overrides_hold_across_predictors():
    def only(name):
        return chain_of(VersionedSchema(Schema("part", (PORTRAIT.schema.attribute(name),))))

    assert (
        combined_of(only("braid_type"), {"braid_type": "bun"}, {}).tags()["braid"]["value"] == "yes"
    )
    overridden = combined_of(only("braid"), {"braid": "no"}, {}).with_overrides(
        {"braid_type": "bun"}
    )
    assert [overridden.tags()[name]["value"] for name in ("braid", "braid_type")] == ["yes", "bun"]
    with pytest.raises(InputError, match="break a rule"):
        only("braid").checked({"braid": "no", "braid_type": "bun"})


def test_an_untrained_attribute_comes_from_beneath_under_the_releases_names():
    chain = chain_of(after(PORTRAIT, **SPECTACLES), untrained=[{"glasses"}])
    combined = combined_of(chain, {"glasses": "sun", "headwear": "hat"}, {"glasses": "clear"})
    assert combined.tags()["glasses"] == {
        "value": "spectacles",
        "confidence": 0.75,
        "was": ["clear"],
    }
    assert [combined.starter_tags[name] for name in ("glasses", "headwear")] == ["clear", "hat"]
    assert chain.answered_by["starter"] == ["glasses"]


def test_an_untrained_attribute_overrules_no_trained_one():
    chain = chain_of(PORTRAIT, untrained=[{"braid"}])
    bun = {"braid_count": "one", "braid_position": "low", "braid_type": "bun"}
    tags = combined_of(chain, bun | {"braid": "no"}, {"braid": "no"}).tags()
    assert [tags[name]["value"] for name in ("braid", "braid_type")] == ["yes", "bun"]


def test_an_untrained_namesake_hides_no_answer_and_a_new_attribute_is_still_reported():
    lengths = {"name": "top_length", "type": "ordinal", "options": ["cropped", "short", "long"]}
    data = {"name": "clothes", "attributes": [lengths, lengths | {"name": "sleeves"}]}
    chain = chain_of(VersionedSchema(schema_from_data(data)), untrained=[{"top_length", "sleeves"}])
    tags = combined_of(
        chain, {"top_length": "long", "sleeves": "long"}, {"top_length": "bald"}
    ).tags()
    assert (tags["top_length"]["value"], tags["sleeves"]["value"]) == ("bald", "long")


@st.composite
def next_versions(draw, versioned):
    changes = {}
    for name in draw(st.sets(st.sampled_from(versioned.schema.names), min_size=1, max_size=4)):
        first, second, *rest = versioned.schema.attribute(name).option_names
        mark = f"v{len(versioned.history) + 2}"
        edits = [
            None,
            {"name": name + mark},
            options(second, *rest, **{mark: first}),
            options(first, *rest, **{mark: second, f"{mark}b": second}),
            options(first, second, *rest, mark),
            *([options(*rest, **{mark: [first, second]}), options(first, *rest)] if rest else []),
        ]
        changes[name] = draw(st.sampled_from(edits))
    return after(versioned, **changes)


@given(st.data(), st.sampled_from(["portrait", "hairstyle"]), st.integers(0, 10**6))
def test_no_release_takes_a_tag_away_or_gives_what_cannot_be_drawn(data, name, seed):
    first = data.draw(next_versions(VersionedSchema(load_schema(name))))
    releases = data.draw(st.permutations([first, data.draw(next_versions(first))]))
    untrained = [data.draw(st.sets(st.sampled_from(one.schema.names))) for one in releases]
    chain = chain_of(*releases, untrained=untrained)
    rng, rows = np.random.default_rng(seed), []
    for schema in (chain.schemas[index] for index in chain.running):
        blocks = [rng.dirichlet(np.ones(len(one.options))) for one in schema.attributes]
        rows.append(np.float32(np.concatenate([*blocks, rng.random(len(blocks))])))
        assert len(rows[-1]) == score_count(schema)
    attribute = data.draw(
        st.sampled_from([one for schema in chain.schemas for one in schema.attributes])
    )
    override = {attribute.name: data.draw(st.sampled_from([*attribute.option_names, "unknown"]))}
    for combined in (
        CombinedPrediction(chain, rows),
        CombinedPrediction(chain, rows, chain.checked(override)),
    ):
        assert combined.tags().keys() == {name for one in chain.schemas for name in one.names}
        for prediction in combined.predictions:
            assert not rule_breakers(prediction.schema, prediction.codes).any()
            assert [block.sum() for block in prediction.probabilities] == pytest.approx(
                [1] * len(prediction.schema.names), abs=1e-4
            )
        checked_style(combined.starter_tags)
    tag = combined.tags()[attribute.name]
    assert override[attribute.name] in (tag["value"], *tag.get("was", ()))
