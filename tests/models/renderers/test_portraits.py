import io

import numpy as np
import pytest
from PIL import Image

from models.renderers.portraits import rendered_portraits
from models.tags.schema.rules import rule_breakers
from tests.support.art import PORTRAIT


@pytest.fixture(scope="module")
def portraits():
    return rendered_portraits(60, seed=1)


def test_portraits_are_seeded_and_all_different(portraits):
    assert len({portrait.png for portrait in portraits}) == 60
    assert rendered_portraits(3, seed=1) == portraits[:3] != rendered_portraits(3, seed=2)


def test_tags_are_whole_varied_and_within_the_rules(portraits):
    for portrait in portraits:
        assert set(portrait.tags) == set(PORTRAIT.names)
        assert not rule_breakers(PORTRAIT, PORTRAIT.encode(portrait.tags)[None]).any()
    for name in PORTRAIT.names:
        assert len({portrait.tags[name] for portrait in portraits} - {"unknown"}) >= 2


def test_tags_say_what_the_picture_shows(portraits):
    assert any(portrait.tags["headwear"] != "none" for portrait in portraits)
    for portrait in portraits:
        picture = np.asarray(Image.open(io.BytesIO(portrait.png)).convert("RGBA"))
        assert (picture[..., 3] == 255).all()
        purple = (picture[..., :3] == (0x94, 0x57, 0xC4)).all(axis=2).any()
        if portrait.tags["hair_colour"] != "unknown":
            assert purple == (portrait.tags["hair_colour"] == "dyed")
        if portrait.tags["headwear"] != "none":
            assert portrait.tags["top_length"] == portrait.tags["hair_colour"] == "unknown"
