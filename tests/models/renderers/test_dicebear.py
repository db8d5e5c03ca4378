import io
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from models.common.errors import InputError
from models.renderers.dicebear import (
    built_in_systems,
    load_recipe,
    shipped_catalogue,
    style_definition,
)
from models.renderers.registry import DEFAULT_SYSTEM, open_builtin
from models.renderers.restyling import add_drawings
from models.renderers.system import Appearance
from models.tags.catalogue import read_catalogue
from models.tags.schema.rules import rule_breakers
from tests.support.art import HAIRSTYLE, PORTRAIT

each_style = pytest.mark.parametrize("name", sorted(built_in_systems()))
WORN = [
    (part, option)
    for part in ("headwear", "facial_hair", "glasses")
    for option in PORTRAIT.attribute(part).option_names[1:]
]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)


def share_in(colour, png, tolerance=0):
    gaps = np.abs(pixels(png)[..., :3] - ImageColor.getrgb(colour)).max(axis=2)
    return (gaps <= tolerance).mean()


def asset_names(system):
    return [asset.name for asset in system.catalogue.assets]


def with_long_hair(name):
    system = open_builtin(name, PORTRAIT)
    lengths = system.catalogue.codes[:, PORTRAIT.column_of("side_length")]
    return system, asset_names(system)[lengths.argmax()]


def test_the_artists_drew_over_250_hairstyles_in_six_styles():
    drawn = {}
    for name in sorted(built_in_systems()):
        recipe = load_recipe(name)
        variants = style_definition(name)["components"][recipe.hair]["variants"]
        assets = set(asset_names(open_builtin(name, HAIRSTYLE)))
        assert assets - set(variants) <= {"bald", *recipe.drawings.get(recipe.hair, ())}
        drawn[name] = len(assets & set(variants))
    assert len(drawn) >= 6
    assert sum(drawn.values()) >= 250
    assert drawn[DEFAULT_SYSTEM] >= 45


@each_style
def test_every_asset_is_fully_tagged_within_the_rules(name):
    catalogue = read_catalogue(shipped_catalogue(name), HAIRSTYLE)
    assert catalogue.notes == ()
    assert not rule_breakers(HAIRSTYLE, catalogue.codes).any()
    for codes in catalogue.codes:
        tags = HAIRSTYLE.decode(codes)
        assert len(tags) == 9
        bare_top = tags["top_length"] in ("bald", "receding")
        hidden = {tag for tag, option in tags.items() if option == "unknown"}
        assert hidden <= ({"top_direction"} if bare_top else set())


@each_style
def test_every_preview_is_opaque_and_unlike_the_others(name):
    system = open_builtin(name, HAIRSTYLE)
    previews = [system.preview(asset) for asset in asset_names(system)]
    assert len(set(previews)) == len(previews)
    assert all((pixels(png)[..., 3] == 255).all() for png in previews)


@each_style
def test_a_recipe_leaves_nothing_to_chance(name):
    """DiceBear passes over a mistyped variant in silence, and picks an unset colour by seed."""
    recipe, definition = load_recipe(name), style_definition(name)
    add_drawings(definition, recipe.drawings)
    by_tag = [*recipe.parts.values(), recipe.assets]
    for options in [recipe.always, *(each for group in by_tag for each in group.values())]:
        for key, variant in options.items():
            if key.endswith("Variant") and variant is not None:
                assert variant in definition["components"][key.removesuffix("Variant")]["variants"]
    drawn_always = {key.removesuffix("Color") for key in recipe.always}
    open_choices = {
        key for key, colour in definition["colors"].items() if len(colour["values"]) > 1
    }
    earrings = {"accessories"} if name == "pixel-art" else set()  # Never drawn.
    assert open_choices - drawn_always == earrings
    assert set(recipe.assets) <= {*definition["components"][recipe.hair]["variants"], "bald"}


@each_style
def test_each_part_is_either_drawn_or_owned_up_to(name):
    system, asset = with_long_hair(name)
    plain = pixels(system.preview(asset))
    drawn = set()
    for part, option in WORN:
        avatar = system.avatar(asset, Appearance({part: option}))
        changed = (np.abs(pixels(avatar.png()) - plain).max(axis=2) > 12).mean()
        if avatar.not_drawn:
            assert avatar.not_drawn == (part,)
            assert changed == 0
        else:
            assert changed > 0.001, (part, option)
            assert avatar.png() not in drawn
            drawn.add(avatar.png())
    assert len(drawn) >= (len(WORN) if name == DEFAULT_SYSTEM else 6)


@each_style
def test_hair_and_skin_take_the_colours_asked_for(name):
    system, asset = with_long_hair(name)
    look = Appearance({"hair_colour": "blond"}, skin_colour="#20a040", hair_colour="#d020c0")
    avatar = system.avatar(asset, look)
    assert avatar.not_drawn == ()
    assert share_in("#d020c0", avatar.png()) > 0.04
    assert share_in("#20a040", avatar.png(), tolerance=25) > 0.04  # Pixel Art lights the face.
    by_tag = [
        system.avatar(asset, Appearance({"hair_colour": tag})).png() for tag in ("blond", "black")
    ]
    assert share_in("#dcb96f", by_tag[0]) > 0.04 > share_in("#dcb96f", by_tag[1])


@pytest.mark.parametrize("name", ["notionists", "open-peeps"])
def test_line_art_keeps_its_black_lines_when_the_hair_is_fair(name):
    system, asset = with_long_hair(name)
    png = system.avatar(asset, Appearance(hair_colour="#ffffff")).png()
    upper_half = pixels(png)[:200, :, :3]
    assert (upper_half.max(axis=2) == 0).mean() > 0.005


@each_style
@pytest.mark.parametrize("headwear", ["scarf", "turban"])
def test_covered_hair_is_not_guessed(name, headwear):
    system = open_builtin(name, PORTRAIT)
    look = Appearance({"headwear": headwear}, hair_colour="#d020c0")
    avatars = {system.avatar(asset, look) for asset in asset_names(system)}
    assert len(avatars) == 1
    assert share_in("#d020c0", avatars.pop().png()) == 0


def test_a_dark_beard_shows_in_pixel_art():
    system = open_builtin("pixel-art", PORTRAIT)
    png = system.avatar("bald", Appearance({"facial_hair": "beard", "hair_colour": "black"})).png()
    assert share_in("#262124", png, tolerance=25) > 0.05


def test_none_unknown_and_foreign_tags_ask_for_nothing():
    system, asset = with_long_hair(DEFAULT_SYSTEM)
    look = Appearance({"glasses": "none", "headwear": "unknown", "earrings": "hoop"})
    assert system.avatar(asset, look) == system.avatar(asset, Appearance())


def test_another_schemas_options_are_not_drawn():
    system, asset = with_long_hair(DEFAULT_SYSTEM)
    avatar = system.avatar(asset, Appearance({"Hair colour": "auburn", "glasses": "monocle"}))
    assert avatar.not_drawn == ("hair_colour", "glasses")
    assert avatar.svg == system.avatar(asset, Appearance()).svg


@pytest.mark.parametrize(("name", "asset"), [("lorelei", "bald"), ("notionists", "hat")])
def test_only_catalogued_assets_are_drawn(name, asset):
    with pytest.raises(InputError, match=f"{name} has no asset '{asset}'"):
        open_builtin(name, PORTRAIT).preview(asset)


def test_two_avatars_on_one_page_do_not_share_their_coloured_parts():
    system, asset = with_long_hair(DEFAULT_SYSTEM)
    fair, dark = (
        set(
            re.findall(r'href="#([^"]+)"', system.avatar(asset, Appearance(hair_colour=colour)).svg)
        )
        for colour in ("#eeeeee", "#111111")
    )
    assert fair
    assert not fair & dark


def test_threads_draw_the_same_avatar():
    system, asset = with_long_hair("open-peeps")
    with ThreadPoolExecutor(4) as pool:
        pictures = pool.map(
            lambda _: system.avatar(asset, Appearance({"glasses": "sun"})).png(), range(8)
        )
    assert len(set(pictures)) == 1


SYSTEMS = [open_builtin(name, PORTRAIT) for name in sorted(built_in_systems())]
colours = st.none() | st.integers(0, 0xFFFFFF).map("#{:06x}".format)
any_tags = st.fixed_dictionaries(
    {},
    optional={
        tag.name: st.sampled_from(tag.option_names) | st.text() | st.just('"><script>{hair}')
        for tag in PORTRAIT.attributes[9:]
    },
)


@given(st.sampled_from(SYSTEMS), st.integers(0, 1000), any_tags, colours, colours)
def test_any_look_gives_a_self_contained_svg_that_credits_its_artist(
    system, number, tags, skin, hair
):
    assets = asset_names(system)
    svg = system.avatar(assets[number % len(assets)], Appearance(tags, skin, hair)).svg
    elements = list(ElementTree.fromstring(svg).iter())
    assert not [element for element in elements if element.tag.endswith(("script", "image"))]
    assert all(element.get("href", "#").startswith("#") for element in elements)
    assert system.credit.artist in svg
    assert skin is None or skin in svg


@each_style
def test_every_hairstyle_has_a_face_beneath_it(name):
    system = open_builtin(name, PORTRAIT)
    for asset in asset_names(system):
        avatar = system.avatar(asset, Appearance(skin_colour="#b9835d"))
        assert "skin_colour" in avatar.not_drawn or share_in("#b9835d", avatar.png()) > 0.02, asset
