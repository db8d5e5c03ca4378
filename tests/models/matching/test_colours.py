import numpy as np
import pytest

from models.matching.appearance import appearance_of
from models.matching.colours import colours_of
from models.matching.preparation import prepare_photo
from models.predictor.combined import CombinedPrediction
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors
from models.releases.chain import PredictorChain
from models.renderers.palette import hair_colour_of_tag
from models.tags.schema import Attribute, Option, Schema
from models.tags.schema.alignment import VersionedSchema
from models.tags.schema.files import load_schema
from models.vision.colours.skin import SKIN_TONES
from models.vision.colours.spaces import lab_of_hex
from tests.support.scenes import portrait_jpeg

LENGTH = Attribute("length", "ordinal", 1, (Option("short"), Option("long")))
NO_TONE = CombinedPrediction(
    PredictorChain({"starter": VersionedSchema(Schema("example", (LENGTH,)))}),
    [np.float32([1, 0, 1])],
)


@pytest.fixture(scope="module")
def read():
    served = ServedPredictors({})
    predictors = LocalPredictors(served)

    def read(photo, cropped=False):
        prepared = prepare_photo(photo, served.framings, cropped=cropped)
        return prepared, predictors.predict(prepared.pixels)

    return read


def test_the_swatches_are_the_schemas_tones():
    assert list(SKIN_TONES) == list(load_schema("person").attribute("skin_tone").option_names)


@pytest.mark.parametrize("cropped", [False, True])
@pytest.mark.parametrize(("photo", "least", "most"), [("158.jpg", 25, 52), ("107.jpg", 58, 88)])
def test_a_profile_has_its_own_skin_and_not_the_backgrounds(
    shared_data, read, photo, least, most, cropped
):
    """158 is a dark-skinned boy before peach ground, and 107 a fair woman behind dark hair."""
    prepared, combined = read((shared_data / f"fairface/train/{photo}").read_bytes(), cropped)
    skin = colours_of(prepared.samples, combined).by_part["skin"]
    assert least < lab_of_hex(skin)[0] < most


def test_a_hood_whose_lining_hides_its_colour_takes_the_coats(shared_data, read):
    prepared, combined = read((shared_data / "fairface/train/412.jpg").read_bytes(), True)
    assert lab_of_hex(colours_of(prepared.samples, combined).by_part["headwear"])[1] > 50


def test_with_no_tone_the_pixels_decide_and_the_confidence_is_lower(read):
    prepared, combined = read(portrait_jpeg())
    alone, with_tone = (colours_of(prepared.samples, one) for one in (NO_TONE, combined))
    assert 70 < lab_of_hex(alone.by_part["skin"])[0] <= 88
    assert alone.skin_confidence < with_tone.skin_confidence


def test_a_chosen_tag_wins_over_the_pixels_and_a_chosen_colour_over_both(read):
    prepared, combined = read(portrait_jpeg())
    chosen = combined.with_overrides({"hair_colour": "red", "skin_tone": "dark"})
    colours = colours_of(prepared.samples, chosen)
    assert colours.by_part["hair"] == hair_colour_of_tag("red")
    assert (colours.by_part["skin"], colours.skin_confidence) == (SKIN_TONES["dark"], 1)
    exact = {"hair": "#008080", "skin": "#ff0000"}
    assert colours_of(prepared.samples, chosen, exact).by_part.items() >= exact.items()


def test_tags_that_are_sent_back_unchanged_change_no_colour(read):
    prepared, combined = read(portrait_jpeg())
    same = combined.with_overrides(combined.starter_tags)
    assert colours_of(prepared.samples, same) == colours_of(prepared.samples, combined)


def test_a_hat_that_the_caller_adds_does_not_take_the_hairs_colour(read):
    prepared, combined = read(portrait_jpeg())
    hatted = colours_of(prepared.samples, combined.with_overrides({"headwear": "hat"}))
    assert hatted == colours_of(prepared.samples, combined)
    assert "headwear" not in hatted.by_part


def test_the_figure_has_the_same_colours(read):
    prepared, combined = read(portrait_jpeg())
    flat = colours_of(prepared.samples, combined).by_part
    assert appearance_of([prepared], [combined]).colours == flat
    assert {"skin", "hair", "top"} <= flat.keys()


def test_a_figure_has_no_guessed_hair_hanging_under_a_head_wrap(shared_data, read):
    prepared, combined = read((shared_data / "fairface/train/3961.jpg").read_bytes())
    tags = appearance_of([prepared], [combined]).tags
    assert (tags["hat"], tags["side_length"]) == ("wrap", "short")
