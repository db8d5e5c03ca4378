from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_engine.figure import catalogue
from avatar_engine.figure.figure import FigureBuilder
from avatar_engine.figure.hairstyles import HAIRSTYLES, examples, hairstyle_of
from avatar_engine.figure.style import Style, checked_style
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph
from models.renderers.registry import open_system
from models.tags.schema.files import load_schema
from models.tags.schema.rules import check_rules

PORTRAIT = load_schema("portrait")
BRAID = ("braid", "braid_count", "braid_position", "braid_type")
any_tags = st.fixed_dictionaries(
    {},
    optional={
        tag.name: st.sampled_from(
            [
                o
                for o in (*tag.option_names, "unknown")
                if tag.name not in BRAID or o not in ("no", "none")
            ]
        )
        for tag in PORTRAIT.attributes
    },
)


@pytest.fixture(scope="module")
def builder(body):
    return FigureBuilder(body, Style())


def hair(builder, **tags):
    """Its vertices, in the head's frame."""
    return builder.frame.local(builder.figure(checked_style(tags)).pieces[3].mesh.vertices)


@given(any_tags)
def test_what_is_missing_is_filled_in_within_the_rules(tags):
    style = checked_style(tags)
    check_rules(PORTRAIT, style.tags, PORTRAIT.names)
    assert all(style[name] == option for name, option in tags.items() if option != "unknown")
    assert "unknown" not in [style[name] for name in PORTRAIT.names]


@settings(max_examples=25)
@given(tags=any_tags)
def test_any_tags_give_a_whole_figure(builder, tags):
    for piece in builder.figure(checked_style(tags)).pieces:
        assert len(piece.mesh.faces) > 50
        assert np.isfinite([piece.mesh.vertices, piece.colour_at(piece.mesh.vertices)]).all()


@pytest.mark.parametrize("tag", PORTRAIT.attributes, ids=PORTRAIT.names)
def test_every_option_looks_different_from_the_next(builder, tag):
    setting = {"braid": "yes"} if tag.name in BRAID[1:] else {}
    setting |= {"side_length": "neck"} if tag.name == "side_curl" else {}
    options = [o for o in tag.option_names if not (tag.name in BRAID[1:] and o == "none")]
    camera = Camera.framing(builder.frame.origin, 0.6, 120 if tag.name in BRAID else 30, 10, 25)
    figures = (builder.figure(checked_style(setting | {tag.name: option})) for option in options)
    pictures = [np.asarray(photograph(figure.pieces, camera, 96), int) for figure in figures]
    for first, second in pairwise(pictures):
        assert (np.abs(first - second).max(axis=2) > 20).sum() > 15


def test_longer_sides_end_lower_and_a_high_bun_is_higher(builder):
    ends = [
        hair(builder, side_length=sides)[:, 1].min() for sides in ("shaved", "ear", "neck", "long")
    ]
    assert ends == sorted(ends, reverse=True)
    low, high = (
        hair(builder, braid_type="bun", braid_position=at)[:, 1].max() for at in ("low", "high")
    )
    assert high > low + 0.02


def test_a_hairstyle_is_asked_for_by_tags_that_exist():
    for hairstyle in HAIRSTYLES.values():
        for name, options in hairstyle.when.items():
            assert set(options.split()) <= set(PORTRAIT.attribute(name).option_names)


def test_the_hairstyles_are_a_rendering_system(tmp_path, monkeypatch):
    styles = examples()
    assert {id(hairstyle_of(one)) for one in styles.values()} == set(map(id, HAIRSTYLES.values()))
    for tag in load_schema("hairstyle").attributes:
        assert {style[tag.name] for style in styles.values()} == set(tag.option_names)
    few = dict(list(styles.items())[::25])
    monkeypatch.setattr(catalogue, "examples", lambda: few)
    catalogue.write_catalogue(tmp_path / "figures")
    system = open_system(tmp_path / "figures", PORTRAIT)
    assert len({system.preview(name) for name in few}) == 3
    for asset, codes in zip(system.catalogue.assets, system.catalogue.codes, strict=True):
        assert PORTRAIT.decode(codes).items() < few[asset.name].tags.items()
