import io

import pytest
from PIL import Image

from avatar_engine.distil.run import Request
from avatar_engine.distil.start import starting_style
from avatar_engine.personalise.photos import (
    body_shot,
    check_enough,
    corrected,
    files_in,
    headshot,
    sort_photos,
)
from avatar_engine.personalise.wording import personal_prompt
from avatar_engine.presets import load_settings
from models.common.avatar_limits import MAX_PERSON_PHOTOS
from models.common.errors import InputError
from models.vision.faces import find_faces
from models.vision.photos import encode_picture, open_photo
from tests.support.scenes import located_portrait, standing_person

TAGS = {"side_length": "long", "top_curl": "wavy", "hair_colour": "brown", "glasses": "clear"}


@pytest.fixture(scope="module")
def sorting():
    portrait = open_photo(located_portrait())
    twins = Image.new("RGB", (2 * portrait.width, portrait.height))
    for left in (0, portrait.width):
        twins.paste(portrait, (left, 0))
    files = {
        "Portrait.JPG": located_portrait(),
        "standing.jpg": standing_person(),
        "twins.jpg": encode_picture(twins),
        "back.png": encode_picture(Image.new("RGB", (300, 600), "teal"), "PNG"),
        "copy.jpg": located_portrait(),
        "notes.txt": b"hello",
    }
    return sort_photos(files.items())


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_photo_is_sorted_and_kept_as_the_upright_one_is(degrees):
    for picture in map(open_photo, (located_portrait(), standing_person())):
        lying = picture.rotate(degrees, expand=True)
        found, wanted = (sort_photos([("a", encode_picture(p, "PNG"))]) for p in (lying, picture))
        assert found == wanted


def test_photos_are_sorted_with_a_reason(sorting):
    photos, _ = sorting
    assert [photo.role for photo in photos] == ["face", "body", "skip", "skip", "skip", "skip"]
    for photo, word in zip(photos[2:], ("several", "No face", "twice", "not a JPEG"), strict=True):
        assert word in photo.reason


def test_the_copies_have_no_location(sorting):
    assert Image.open(io.BytesIO(located_portrait())).getexif().get_ifd(0x8825)
    assert not any(Image.open(io.BytesIO(copy)).getexif() for copy in sorting[1].values())


def test_a_headshot_is_cut_from_a_body_shot_which_keeps_its_feet(sorting):
    photo = sorting[0][1]
    picture = open_photo(sorting[1][photo.sha256])
    assert photo.gives_headshot
    (face,) = find_faces(headshot(picture, photo, 256))
    assert (face.size, face.frame.centre) == pytest.approx((1 / 3, 0.5 + 0.5j), abs=0.06)
    assert body_shot(picture, 100).getpixel((50, 98))[0] > 200


def test_the_sorting_can_be_corrected_and_too_few_is_said(sorting):
    photos, _ = sorting
    with pytest.raises(InputError, match="there are 2 and 1"):
        check_enough(photos)
    better = corrected(photos, {"BACK.png": "Body", "3": "face"})
    check_enough(better)
    assert [photo.role for photo in better[:4]] == ["face", "body", "face", "body"]
    for roles, cause in (
        ({"bakc.png": "body"}, "mean 'back.png'"),
        ({"1": "head"}, "not a use"),
        ({"6": "face"}, "cannot be used"),
    ):
        with pytest.raises(InputError, match=cause):
            corrected(photos, roles)


def test_a_whole_photo_library_is_refused(tmp_path):
    for number in range(MAX_PERSON_PHOTOS + 1):
        (tmp_path / f"{number}.jpg").touch()
    with pytest.raises(InputError, match="at most 60"):
        next(files_in(tmp_path))


@pytest.mark.parametrize(
    ("prompt", "full", "sides"),
    [
        ("", "a sks person with long wavy brown hair", "long"),
        ("a [v] man on a chair", "a sks person on a chair with long wavy brown hair", "long"),
        ("as a pirate", "a sks person as a pirate with long wavy brown hair", "long"),
        ("[V] with yellow hair", "a sks person with long wavy yellow hair", "long"),
        ("[V] with short hair", "a sks person with short hair, wavy brown hair", "short"),
        ("[V], bald", "a sks person, bald", "shaved"),
    ],
)
def test_the_photos_tags_set_what_the_prompt_leaves_unsaid_of_the_hair(prompt, full, sides):
    assert personal_prompt(prompt, TAGS) == full
    style = starting_style(Request(prompt=prompt, settings=load_settings()), TAGS, {})
    assert (style["side_length"], style["glasses"]) == (sides, "clear")


@pytest.mark.parametrize(
    ("asked", "kept"),
    [
        ({"prompt": "as a pirate"}, {"hair"}),
        ({"prompt": "[V] with yellow hair"}, {"top"}),
        ({"prompt": "on a chair", "tags": {"Hair colour": "red"}}, {"top"}),
    ],
)
def test_the_photos_colours_give_way_to_those_that_are_asked_for(asked, kept):
    measured = {"hair": "#402010", "top": "#204080"}
    style = starting_style(Request(**asked, settings=load_settings()), TAGS, measured)
    assert {part for part in measured if style.colours[part] == measured[part]} == kept


def test_a_person_without_photos_is_refused():
    with pytest.raises(InputError, match="no photos were given"):
        Request(prompt="[V] as a cook", settings=load_settings()).checked()
