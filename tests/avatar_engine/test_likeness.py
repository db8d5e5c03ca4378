import io

import pytest
from PIL import Image, ImageFilter

from annotation_site.predictors.example import example_portrait
from avatar_engine.draft import granted_look
from avatar_engine.likeness import read_likeness
from models.matching.local import appearance_in_files
from models.predictor.served import served_predictors
from models.vision.photos import encode_picture

TAGS, COLOURS = {"glasses": "unknown"}, {"skin": "#d3a07c"}


@pytest.fixture(scope="module")
def photos():
    portrait = Image.open(io.BytesIO(example_portrait())).convert("RGB")
    pictures = {
        "good": portrait.resize((2 * portrait.width, 2 * portrait.height)),
        "small": portrait.reduce(max(portrait.size) // 100).filter(ImageFilter.SMOOTH),
        "blank": Image.new("RGB", (200, 200), "grey"),
    }
    return {name: encode_picture(picture) for name, picture in pictures.items()}


def test_only_the_lifelike_look_holds_pixels(photos):
    given = [photos["blank"], photos["small"], photos["good"]]
    for look in ("stylised", "lifelike"):
        likeness = read_likeness(given, TAGS, COLOURS, look)
        assert likeness.face.is_textured == (look == "lifelike")
        assert granted_look(look, likeness) == (look, None)


def test_a_poor_photo_gives_the_stylised_look_and_says_why(photos):
    likeness = read_likeness([photos["small"]], TAGS, COLOURS, "lifelike")
    look, why = granted_look("lifelike", likeness)
    assert look == "stylised"
    assert "too small" in why


def test_small_and_faceless_photos_leave_a_portraits_tags_alone(photos, tmp_path):
    for name, photo in photos.items():
        (tmp_path / name).write_bytes(photo)
    files = [str(tmp_path / name) for name in photos]
    _, alone = appearance_in_files(files[:1], served_predictors())
    usable, together = appearance_in_files(files, served_predictors())
    assert (together.tags, together.colours) == (alone.tags, alone.colours)
    assert len(usable) == 2
    assert "blank shows no face" in together.notes[-1]
