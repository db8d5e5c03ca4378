import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from skimage.color import rgb2lab

from models.predictor.training.relighting import relit
from models.vision.colours.parts import HAIR, PartColours
from models.vision.colours.samples import sample_colours
from models.vision.colours.skin import SKIN_TONES, estimate_skin, neighbouring_tones
from models.vision.colours.spaces import hex_of_lab, lab_of_hex
from models.vision.faces import TEMPLATE, crop_face
from tests.support.scenes import portrait_jpeg

LIGHT = {"very_light": 0.3, "light": 0.6, "light_medium": 0.1}
UNSURE = {"light": 0.25, "light_medium": 0.5, "medium": 0.25}
levels = st.tuples(*[st.integers(0, 255)] * 3)


@pytest.fixture(scope="module")
def crop():
    return crop_face(portrait_jpeg())


def ellipse(centre, radii):
    y, x = np.mgrid[:448, :448] / 448
    return (np.hypot((x - centre.real) / radii[0], (y - centre.imag) / radii[1]) < 1)[..., None]


FACE = ellipse(0.5 + 0.49j, (0.16, 0.22))


def skin_of(crop, gain=1, tones=LIGHT):
    return estimate_skin(sample_colours(relit(crop.picture, gain), crop.landmarks), tones)


def parts_of(picture, landmarks):
    samples = sample_colours(picture, landmarks)
    return PartColours(samples, estimate_skin(samples, LIGHT))


def hue(lab):
    return np.degrees(np.arctan2(lab[2], lab[1])) % 360


@given(levels)
def test_lab_is_scikit_images_and_converts_back(rgb):
    colour = "#" + bytes(rgb).hex()
    assert lab_of_hex(colour) == pytest.approx(rgb2lab(np.uint8(rgb)), abs=0.05)
    assert hex_of_lab(lab_of_hex(colour)) == colour


@pytest.mark.parametrize(
    "gain",
    [0.25, np.where(FACE, 0.28, 1), 2, np.array([0.85, 0.5, 0.22])],
    ids=["dim", "shade", "bright", "lamp"],
)
def test_the_light_hardly_moves_the_skin(crop, gain):
    assert np.linalg.norm(skin_of(crop, gain).lab - skin_of(crop).lab) < 8


@pytest.mark.parametrize("gain", [0.25, np.array([0.85, 0.5, 0.22])], ids=["dim", "lamp"])
def test_with_no_tone_a_light_on_the_whole_scene_is_still_taken_out(crop, gain):
    assert skin_of(crop, gain, None).lab[0] == pytest.approx(skin_of(crop, 1, None).lab[0], abs=5)


def test_darker_skin_is_told_from_shade_by_the_whites_of_the_eyes(crop):
    eyes = ellipse(crop.landmarks[0], (0.04, 0.025)) | ellipse(crop.landmarks[1], (0.04, 0.025))
    darker = skin_of(crop, np.where(FACE & ~eyes, 0.28, 1), UNSURE)
    shaded = skin_of(crop, np.where(FACE, 0.28, 1), UNSURE)
    assert darker.lab[0] < shaded.lab[0] - 8


@given(levels, st.integers(1, 60), st.integers(1, 60), st.none() | st.sampled_from([*SKIN_TONES]))
def test_any_picture_gives_a_colour_that_skin_can_have(rgb, width, height, tone):
    samples = sample_colours(Image.new("RGB", (width, height), rgb), TEMPLATE)
    skin = estimate_skin(samples, tone and {tone: 1})
    assert 20 <= skin.lab[0] <= 88 and 30 < hue(skin.lab) < 85 and 0 < skin.confidence < 1
    parts = PartColours(samples, skin)
    assert parts.eyes() is None and parts.hair("black", False) is None
    assert parts.top() is None or not parts.top()[1:].any()


def test_neighbours_are_lighter_then_darker_and_end_where_skin_does():
    found = {
        name: [round(lab[0]) for lab in neighbouring_tones(lab_of_hex(colour))]
        for name, colour in SKIN_TONES.items()
    }
    assert (found["very_light"], found["medium"], found["very_dark"]) == ([77], [70, 49], [34])


def test_the_top_and_the_hair_are_read_whatever_the_wall(crop):
    wall = ~ellipse(0.5 + 0.4j, (0.27, 0.33)) & (np.arange(448) < 300)[:, None, None]
    picture = Image.fromarray(np.where(wall, np.uint8([30, 160, 60]), crop.picture))
    ImageDraw.Draw(picture).ellipse((20, 335, 428, 600), "#2850a0")
    parts = parts_of(picture, crop.landmarks)
    assert parts.top() == pytest.approx(lab_of_hex("#2850a0"), abs=8)
    assert 52 <= hue(parts.hair("blond", False)) <= 88


def test_hair_that_is_not_what_its_tag_says_has_no_measured_colour(crop):
    assert parts_of(crop.picture, crop.landmarks).hair("black", False) is None


@given(levels, st.sampled_from([*HAIR]))
def test_a_gamut_holds_its_nearest_colour(rgb, tag):
    nearest = HAIR[tag].nearest(lab_of_hex("#" + bytes(rgb).hex()))
    assert HAIR[tag].nearest(nearest) == pytest.approx(nearest, abs=1e-6)


@pytest.mark.parametrize(("iris", "hues"), [("#5a7fa8", (230, 265)), ("#4a2a14", (50, 72))])
def test_an_iris_is_found_beside_its_landmark(crop, iris, hues):
    draw = ImageDraw.Draw(picture := crop.picture.copy())
    for eye in crop.landmarks[:2] * 448 + (4 - 2j):
        draw.ellipse((eye.real - 15, eye.imag - 7, eye.real + 15, eye.imag + 7), "#e0dcd8")
        draw.circle((eye.real, eye.imag), 6, iris)
        draw.circle((eye.real, eye.imag), 2, "black")
    assert hues[0] < hue(parts_of(picture, crop.landmarks).eyes()) < hues[1]


def test_a_black_and_white_photo_gives_grey_clothes_and_no_colour_of_eyes(crop):
    parts = parts_of(crop.picture.convert("L").convert("RGB"), crop.landmarks)
    assert parts.eyes() is None
    assert parts.top()[1:].tolist() == [0, 0]
