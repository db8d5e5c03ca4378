import io
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from models.matching.entries import inline_pictures, match_entry
from models.matching.matcher import Matcher
from models.matching.options import MatchOptions
from models.matching.preparation import PreparedPhoto
from models.predictor.combined import CombinedPrediction
from models.releases.chain import PredictorChain
from models.renderers.pictures import PictureSystem
from models.renderers.registry import builtin_names, open_builtin
from models.renderers.system import Credit
from models.tags.catalogue import Asset, Catalogue
from models.tags.schema import Attribute, Option, Schema
from models.tags.schema.alignment import VersionedSchema
from models.vision.colours.samples import sample_colours
from models.vision.faces import TEMPLATE
from tests.support.art import PERSON

LENGTH = Attribute("length", "ordinal", 2, tuple(map(Option, ["short", "medium", "long"])))
SCHEMA = Schema("example", (LENGTH,))
ASSETS = [(Asset("buzz", "gone.png"), [0]), (Asset("bob"), [1]), (Asset("mane"), [2])]
SYSTEM = PictureSystem("own", Credit("own"), Catalogue.from_rows(SCHEMA, ASSETS), Path("nowhere"))
SUBJECT = PreparedPhoto({}, sample_colours(Image.new("RGB", (8, 8), "tan"), TEMPLATE))


def matched(probabilities, in_view=1, **match_options):
    reading = CombinedPrediction(
        PredictorChain({"starter": VersionedSchema(SCHEMA)}),
        [np.float32([*probabilities, in_view])],
    )
    return Matcher(SYSTEM).match(SUBJECT, reading, MatchOptions(**match_options))


def ranked(result):
    return [(match.asset, match.distance) for match in result.matches]


def test_an_unsure_tag_is_hedged_by_default_and_trusted_by_the_papers_search():
    unsure = [0.4, 0.25, 0.35]
    assert ranked(matched(unsure)) == [("bob", 1.5), ("buzz", 1.9), ("mane", 2.1)]
    assert ranked(matched(unsure, search="paper")) == [("buzz", 0), ("bob", 2), ("mane", 4)]


@pytest.mark.parametrize("search", ["expected", "paper"])
@pytest.mark.parametrize("in_view", [0, 1])
def test_an_overridden_tag_steers_the_search(search, in_view):
    result = matched([1, 0, 0], in_view, top=1, search=search, tags={"length": "long"})
    assert (ranked(result), result.notes) == ([("mane", 0)], ())


def test_with_every_tag_hidden_the_likeliest_comes_first_with_a_note():
    result = matched([0, 0, 1], in_view=0)
    assert result.combined.tags()["length"]["value"] == "unknown"
    assert result.matches[0].asset == "mane" and "hides every tag" in result.notes[0]


def test_a_lost_picture_is_a_note_that_names_no_path():
    entry = match_entry("me.jpg", SUBJECT, matched([1, 0, 0]), inline_pictures("svg"))
    assert [match["image"] for match in entry["matches"]] == [None] * 3
    assert entry["notes"] == ["The picture of 'buzz' is missing or damaged."]


def matched_person(style, likeliest, hidden=(), **match_options):
    """Matches a prediction that gives 0.9 to the named options, and elsewhere to the first."""
    blocks = []
    for attribute in PERSON.attributes:
        block = np.full(len(attribute.options), 0.1 / (len(attribute.options) - 1))
        block[attribute.code_of(likeliest.get(attribute.name, attribute.option_names[0]))] = 0.9
        blocks.append(block)
    scores = np.concatenate(
        [*blocks, [name not in hidden for name in PERSON.names]], dtype=np.float32
    )
    reading = CombinedPrediction(PredictorChain({"starter": VersionedSchema(PERSON)}), [scores])
    matcher = Matcher(open_builtin(style, PERSON))
    return matcher.match(SUBJECT, reading, MatchOptions(**match_options)).matches


@pytest.mark.parametrize("style", builtin_names())
@pytest.mark.parametrize(
    "likeliest",
    [
        {"top_length": "short", "side_length": "short"},
        {"headwear": "hat", "hat": "beanie"},
        {"headwear": "scarf", "hat": "hijab"},
    ],
)
def test_the_five_best_differ_visibly(style, likeliest):
    matches = matched_person(style, likeliest | {"apparent_age": "young"})
    pictures = [np.asarray(Image.open(io.BytesIO(one.avatar.png())), int) for one in matches]
    changed = [(abs(a - b).max(axis=2) > 24).mean() for a, b in combinations(pictures, 2)]
    assert len(changed) == 10 and min(changed) > 0.0005


def test_hair_that_a_hat_hides_is_drawn_short():
    likeliest = {"headwear": "hat", "hat": "cap", "top_length": "long", "side_length": "long"}
    matches = matched_person("avataaars", likeliest, hidden=PERSON.names[:5])
    catalogue = open_builtin("avataaars", PERSON).catalogue
    tags = {
        one.name: PERSON.decode(row)
        for one, row in zip(catalogue.assets, catalogue.codes, strict=True)
    }
    assert {tags[match.asset]["side_length"] for match in matches} == {"short"}
