import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.common.errors import InputError
from models.predictor.prediction import Prediction
from models.tags.schema import UNKNOWN, Attribute, Option, Rule, Schema
from models.tags.schema.files import load_schema
from models.tags.schema.rules import rule_breakers

HAIR = load_schema("hairstyle")


def prediction(hidden=(), **probabilities):
    blocks = [
        probabilities.get(attribute.name, np.eye(len(attribute.options))[0])
        for attribute in HAIR.attributes
    ]
    visibility = [0.05 if name in hidden else 0.9 for name in HAIR.names]
    return Prediction(HAIR, np.concatenate([*blocks, visibility], dtype=np.float32)[None])


def values(found):
    return {name: tag["value"] for name, tag in found.tags(0).items()}


def random_prediction(schema, seed, photos=8):
    generator = np.random.default_rng(seed)
    blocks = [generator.dirichlet(np.ones(len(a.options)), photos) for a in schema.attributes]
    visibility = generator.random((photos, len(blocks)))
    return Prediction(schema, np.concatenate([*blocks, visibility], axis=1, dtype=np.float32))


@st.composite
def ruled_schemas(draw):
    """Rules may chain, circle and contradict each other."""
    options, names = ("x", "y", "z"), ["a", "b", "c", "d"]
    some = st.lists(st.sampled_from(options), min_size=1, max_size=2, unique=True).map(tuple)
    rules = []
    for _ in range(draw(st.integers(0, 6))):
        order, cut = draw(st.permutations(names)), draw(st.integers(1, 2))
        rules.append(Rule(*({n: draw(some) for n in side} for side in (order[:cut], order[cut:3]))))
    attributes = (Attribute(name, "nominal", 1, tuple(map(Option, options))) for name in names)
    return Schema("ruled", tuple(attributes), tuple(rules))


@given(ruled_schemas(), st.integers(0, 999), st.sampled_from(["x", "y", "z", "unknown"]))
def test_no_prediction_breaks_a_rule(schema, seed, chosen):
    found = random_prediction(schema, seed)
    assert not rule_breakers(schema, found.codes).any()
    changed = found.with_overrides({"b": chosen})
    assert not rule_breakers(schema, changed.codes).any()
    assert {changed.tags(row)["b"]["value"] for row in range(8)} == {chosen}


@given(ruled_schemas(), st.integers(0, 999))
def test_a_photo_decodes_the_same_alone_and_in_a_batch(schema, seed):
    found = random_prediction(schema, seed)
    for row, scores in enumerate(found.scores):
        assert Prediction(schema, scores[None]).tags(0) == found.tags(row)


def test_a_dependent_tag_takes_its_likeliest_allowed_option():
    found = prediction(braid=[0.3, 0.7], braid_type=[0.5, 0.1, 0.05, 0.05, 0.3])
    assert found.tags(0)["braid_type"] == {"value": "bun", "confidence": 0.3}


def test_a_hidden_tag_is_unknown_and_leaves_the_search():
    found = prediction(hidden=["top_length"])
    assert found.tags(0)["top_length"] == {"value": "unknown", "confidence": 0.95}
    assert [block.sum() for block in found.visible_probabilities] == [0] + [1] * 8


def test_a_hidden_tag_that_the_rules_settle_is_given():
    assert values(prediction(hidden=["braid_type"]))["braid_type"] == "none"
    assert prediction(hidden=["braid_type"], braid=[0, 1]).codes[0, -1] == UNKNOWN


def test_choosing_a_dependent_tag_moves_the_rest_along():
    changed = prediction(braid_type=[0.9, 0.01, 0.06, 0.01, 0.02]).with_overrides(
        {"braid_count": "two"}
    )
    assert values(changed)["braid"] == "yes"
    assert changed.tags(0)["braid_type"] == {"value": "plait", "confidence": 0.6}


def test_choices_that_break_a_rule_are_refused():
    with pytest.raises(InputError, match="break a rule"):
        prediction().with_overrides({"braid": "no", "braid_count": "two"})
