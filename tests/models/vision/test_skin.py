import colorsys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageDraw

from models.vision.skin import sample_skin_colour


def plain(colour, size=(448, 448)):
    picture = Image.new("RGB", size, colour)
    picture.paste("white", (0, 0, size[0], size[1] // 10))
    return picture


@pytest.mark.parametrize("skin", ["#f1c9a5", "#c68a5e", "#8d5a3b", "#3b2419"])
def test_the_cheeks_decide_despite_shadow_shine_and_background(skin):
    crop = plain("green")
    draw = ImageDraw.Draw(crop)
    draw.ellipse((150, 130, 298, 310), skin)
    draw.rectangle((150, 170, 298, 212), "black")
    draw.ellipse((219, 220, 229, 230), "white")
    assert sample_skin_colour(crop) == skin


@pytest.mark.parametrize("size", [(20, 20), (300, 900), (900, 300)])
def test_any_shape_of_picture_is_sampled_in_its_middle(size):
    assert sample_skin_colour(plain("#c68a5e", size)) == "#c68a5e"


def test_an_underexposed_photo_gives_the_skin_of_a_well_exposed_one():
    dim = plain("#c68a5e").point(lambda level: round(level * 0.7))
    assert ImageColor.getrgb(sample_skin_colour(dim)) == pytest.approx((186, 130, 88), abs=2)


def test_a_black_pixel_is_no_error():
    assert sample_skin_colour(Image.new("RGB", (1, 1))) == "#000000"


@given(st.tuples(*[st.integers(40, 190)] * 3))
def test_coloured_light_changes_the_hue_back_and_keeps_the_lightness(lit):
    skin = ImageColor.getrgb(sample_skin_colour(plain(lit)))
    assert 5 < colorsys.rgb_to_hsv(*skin)[0] * 360 < 40
    lightness = [plain(colour).convert("L").getpixel((99, 99)) for colour in (lit, skin)]
    assert lightness[1] == pytest.approx(lightness[0], abs=2) or skin[0] == 255
