from functools import cache
from random import Random

import numpy as np
import pytest
from PIL import Image
from skimage import data as samples

from avatar_engine.figure.style import checked_style
from avatar_engine.likeness import read_likeness
from avatar_engine.mannequins import mannequins
from models.predictor.training.parsing.scenes import staged
from models.vision.colours.spaces import lab_of_hex
from models.vision.faces import crop_face
from models.vision.outfit import Outfit, read_outfit
from models.vision.photos import encode_picture
from tests.support.scenes import PORTRAIT, fairface_crop, portrait_jpeg

OUTFITS = {
    "summer": (
        {"top": "t_shirt", "sleeves": "short", "bottom": "shorts", "shoes": "trainers"},
        {"top": "#c03030", "bottom": "#30603a"},
    ),
    "sailor": (
        {"top": "sweater", "sleeves": "long", "top_pattern": "stripes", "bottom": "jeans"},
        {"bottom": "#40608c"},
    ),
    "party": (
        {"top": "dress", "sleeves": "none", "bottom": "skirt", "shoes": "barefoot"},
        {"top": "#6a3d9a"},
    ),
}


@cache
def picture_of(name):
    """A rendered figure with a real face, in a garage."""
    style = checked_style(*OUTFITS[name], "lifelike", "low")
    (figure,) = mannequins([style], 1, Random(0))
    scenery = [Image.fromarray(samples.stereo_motorcycle()[0])]
    picture = staged(figure.pixels, figure.covers, scenery, np.random.default_rng(0))
    picture, (x, y, side) = picture.resize((3 * picture.width,) * 2), 3 * figure.face
    face = crop_face(portrait_jpeg()).picture.crop((134, 112, 314, 336))
    face = face.resize((round(0.4 * side), round(0.5 * side)))
    picture.paste(face, (round(x - 0.2 * side), round(y - 0.25 * side)))
    return picture


@pytest.mark.parametrize("name", OUTFITS)
def test_a_full_body_photo_gives_kinds_and_colours(name):
    (tags, colours), outfit = OUTFITS[name], read_outfit(encode_picture(picture_of(name)))
    assert tags.items() <= outfit.tags.items()
    assert ("top_pattern" in outfit.tags) == ("top_pattern" in tags)
    for part, colour in colours.items():
        assert np.linalg.norm(lab_of_hex(outfit.colours[part]) - lab_of_hex(colour)) < 20


def test_nothing_is_said_of_what_is_out_of_view():
    assert read_outfit(encode_picture(fairface_crop(1.25))) == Outfit()
    to_the_waist = read_outfit(encode_picture(PORTRAIT))
    assert to_the_waist.tags == {"top": "sweater", "sleeves": "long"}
    (orange,) = map(lab_of_hex, to_the_waist.colours.values())
    assert min(orange[1:]) > 30
    whole = picture_of("sailor")
    to_the_knees = read_outfit(encode_picture(whole.crop((0, 0, whole.width, 0.7 * whole.height))))
    assert to_the_knees.tags["bottom"] == "jeans"
    assert "shoes" not in {*to_the_knees.tags, *to_the_knees.colours}


def test_a_black_and_white_photo_gives_no_colours():
    outfit = read_outfit(encode_picture(picture_of("summer").convert("L")))
    assert (outfit.tags["bottom"], outfit.colours) == ("shorts", {})


def test_a_photo_on_its_side_gives_the_same_outfit():
    outfit = read_outfit(encode_picture(picture_of("summer").rotate(90)))
    assert OUTFITS["summer"][0].items() <= outfit.tags.items()


@pytest.mark.parametrize(("clothing", "top"), [("collar", "shirt"), ("suit", "t_shirt")])
def test_a_draft_wears_the_outfit_of_the_photo_that_shows_most(clothing, top):
    photos = [portrait_jpeg(), encode_picture(picture_of("summer"))]
    likeness = read_likeness(photos, {"clothing": clothing}, {"top": "#ffffff"}, "stylised")
    style = checked_style(likeness.tags, likeness.colours)
    assert (style["top"], style["sleeves"], style["bottom"]) == (top, "short", "shorts")
    assert style.colour("top")[0] > 2 * style.colour("top")[1]
