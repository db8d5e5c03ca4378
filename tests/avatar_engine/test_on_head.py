from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from avatar_engine.body.anny_body import reference_body
from avatar_engine.figure import catalogue
from avatar_engine.figure.on_head import head_pieces, paint_hair
from avatar_engine.figure.on_head.hairstyles import HAIRSTYLES, examples, hairstyle_of
from avatar_engine.figure.on_head.headwear import HATS
from avatar_engine.figure.on_head.skull import jaw, on_reference, skull
from avatar_engine.figure.on_head.veils import VEILS
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.style import checked_style
from avatar_engine.figure.vocabulary import figure_schema
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Piece
from avatar_engine.geometry.paths import resampled
from avatar_engine.geometry.raster import depths, projected
from avatar_engine.geometry.studio import photograph
from models.renderers.registry import open_system
from models.tags.schema.files import load_schema

LOOKS = ("stylised", "lifelike")
BUDGETS = {"low": (2000, 500), "medium": (9000, 1500), "high": (24000, 3000)}
BRAID = ("braid_count", "braid_position", "braid_type")
CUT = ("top_length", "top_direction", "top_curl", "side_length", "side_curl", "hair_volume")
WORN = ("hat", "beard", "glasses", "earrings", "headphones")
HEADS = (
    {"apparent_age": "child", "face_shape": "round"},
    {"apparent_age": "old", "styling": "masculine", "face_shape": "long"},
)


def options(name):
    names = figure_schema().attribute(name).option_names
    return [option for option in names if name not in BRAID or option != "none"]


def any_of(names):
    return st.fixed_dictionaries({name: st.sampled_from(options(name)) for name in names})


def worn(tags, look="stylised", detail="medium"):
    """Returns the body, and the pieces on its head by name."""
    style = checked_style(tags, look=look, detail=detail)
    body = body_for(style)
    return body, {piece.name: piece for piece in head_pieces(style, body)}


def camera_on(body, azimuth, elevation=0):
    return Camera.framing(body.skeleton.joint("LeftEye") * (0, 1, 0), 0.5, azimuth, elevation, 10)


def depth_map(piece, camera, size=96):
    found = piece.without_holes(projected(piece.mesh, camera, size, two_sided=True))
    nearest = np.full(size * size, np.inf)
    np.minimum.at(nearest, found.pixels, depths(found, piece.mesh, camera))
    return nearest.reshape(size, size)


def bust(body):
    return Piece(body.mesh.touching(body.mesh.vertices[:, 1] > body.skeleton.joint("Neck")[1]))


any_hair = st.builds(dict.__or__, any_of(CUT), st.just({}) | any_of(BRAID))


@settings(max_examples=40)
@given(any_hair, any_of(WORN), st.sampled_from(LOOKS), st.sampled_from([*BUDGETS, "low"]))
def test_any_tags_give_whole_pieces_within_the_budgets(hair, extras, look, detail):
    _, pieces = worn(hair | extras, look, detail)
    for piece in pieces.values():
        assert np.isfinite(piece.mesh.vertices).all()
        assert length(piece.normals) == pytest.approx(1, abs=1e-3)
        assert np.allclose(piece.weights.sum(axis=1), 1, atol=1e-3) and piece.weights.min() > -1e-3
        assert piece.uvs.min() > 0 and piece.uvs.max() < 1
    counts = {name: len(piece.mesh.faces) for name, piece in pieces.items()}
    large = sum(counts.pop(name, 0) for name in ("Hair", "Beard", "Hat"))
    assert large <= BUDGETS[detail][0] and sum(counts.values()) <= BUDGETS[detail][1]


@settings(max_examples=40)
@given(any_hair, st.sampled_from(HEADS), st.sampled_from(LOOKS), st.sampled_from(["low", "medium"]))
def test_hair_never_covers_the_eyes(hair, head, look, detail):
    body, pieces = worn(hair | head, look, detail)
    camera, eye = camera_on(body, 0), body.skeleton.joint("LeftEye")
    # Each eye is about as wide as its middle is far from the nose.
    spots = eye + eye[0] * np.array([*product((-0.45, 0, 0.45), (-0.2, 0, 0.2), (0,))])
    columns, rows, depth = camera.project(np.concatenate([spots, spots * (-1, 1, 1)]), 128).T
    if "Hair" in pieces:
        hair_depth = depth_map(pieces["Hair"], camera, 128)
        assert (hair_depth[rows.astype(int), columns.astype(int)] > depth).all()


@pytest.mark.parametrize("hat", [name for name in HATS if name not in ("crown", "headband")])
def test_nothing_pokes_through_a_hat(hat):
    afro = {"top_length": "long", "top_direction": "up", "top_curl": "coily", "side_length": "ear"}
    quiff = {"top_length": "long", "top_direction": "slant_up", "braid_type": "bun"}
    for look, head, hair in zip(LOOKS, HEADS, (afro, quiff), strict=True):
        body, pieces = worn(hair | head | {"hat": hat, "hair_volume": "full"}, look)
        under = [bust(body), *(piece for name, piece in pieces.items() if name == "Hair")]
        for azimuth in (130, 200) if hat in VEILS else (20, 140, 260):
            camera = camera_on(body, azimuth, 50)
            outside = depth_map(pieces["Hat"], camera)
            inside = np.min([depth_map(piece, camera) for piece in under], axis=0)
            within = ndimage.binary_erosion(np.isfinite(outside), iterations=2)
            assert within.sum() > 300
            assert not (inside < outside)[within].any()


@pytest.mark.parametrize("hat", HATS)
def test_hair_shows_under_a_hat_but_not_under_a_hijab_or_a_helm(hat):
    body, pieces = worn({"hat": hat, "side_length": "long"})
    if hat in ("hijab", "knight"):
        assert "Hair" not in pieces
    else:
        camera = camera_on(body, 20)
        others = np.minimum(depth_map(bust(body), camera), depth_map(pieces["Hat"], camera))
        assert (depth_map(pieces["Hair"], camera) < others).sum() > 40


@pytest.mark.parametrize(
    ("name", "look"),
    [
        *product((*CUT, *BRAID, "beard"), LOOKS),
        *product(WORN[:1] + WORN[2:], LOOKS[:1]),
        ("glasses_shape", "stylised"),
    ],
)
def test_every_option_looks_unlike_the_others(name, look):
    setting = {"top_length": "medium", "top_direction": "down", "top_curl": "straight"}
    setting |= {"side_length": "neck" if name == "side_curl" else "short", "earrings": "small"}
    pictures = []
    for option in options(name):
        body, pieces = worn(setting | {name: option}, look)
        camera = camera_on(body, 120 if name in BRAID else 35, 10)
        pictures.append(np.asarray(photograph([*pieces.values()], camera, 64), int))
    for first, second in combinations(pictures, 2):
        assert (np.abs(first - second).max(axis=2) > 20).any()


def test_longer_sides_end_lower_a_high_bun_is_higher_and_full_hair_is_wider():
    def hair(**tags):
        return worn(tags)[1]["Hair"].mesh.vertices

    ends = [hair(side_length=sides)[:, 1].min() for sides in ("shaved", "ear", "neck", "long")]
    assert ends == sorted(ends, reverse=True)
    low, high = (hair(braid_type="bun", braid_position=at)[:, 1].max() for at in ("low", "high"))
    assert high > low + 0.02
    widths = [hair(side_length="neck", hair_volume=v)[:, 0].max() for v in options("hair_volume")]
    assert (np.diff(widths) > 0.003).all()


@pytest.mark.parametrize("look", LOOKS)
def test_a_beard_drops_with_the_jaw_and_a_moustache_stays(look):
    def drop(**tags):
        beard = worn(tags, look)[1]["Beard"]
        return -beard.shapes["jawOpen"][beard.mesh.vertices[:, 0] ** 2 < 1e-4, 1]

    chin = drop(beard="full").max()
    assert chin > 0.015
    assert drop(facial_hair="moustache").max() < chin / 4


def test_round_lenses_are_ellipses_on_a_stylised_face():
    body, pieces = worn({"glasses": "sun", "glasses_shape": "round"} | HEADS[1])
    camera = camera_on(body, 0)
    lens = ndimage.binary_opening(
        np.isfinite(depth_map(pieces["Glasses"], camera, 600)), iterations=8
    )
    pixels = np.argwhere(lens[:, :300])
    ellipse = 4 * np.pi * np.sqrt(np.linalg.det(np.cov(pixels.T)))
    assert len(pixels) == pytest.approx(ellipse, rel=0.005)


def test_stubble_and_shaved_sides_are_painted_and_the_rest_of_the_face_is_not():
    side, forehead = skull().onto([(0.07, 0.03, -0.03), (0, 0.04, 0.09)])
    chin, lip = jaw().onto([(0, -0.105, 0.09), (0, -0.078, 0.1)])
    points, white = on_reference(np.array([side, chin, forehead, lip])), np.ones((4, 3))

    def is_painted(**tags):
        return list(paint_hair(checked_style(tags), points, white, None).mean(axis=1) < 0.95)

    assert is_painted(side_length="shaved", facial_hair="stubble") == [True, True, False, False]
    assert not any(is_painted(top_length="bald"))


def test_a_new_colour_changes_only_the_texture():
    red, blue = (
        head_pieces(checked_style({}, {"hair": colour}), reference_body())[0]
        for colour in ("red", "blue")
    )
    assert red.mesh.faces is blue.mesh.faces
    assert [piece.texture.mean(axis=(0, 1))[:3].argmax() for piece in (red, blue)] == [0, 2]


def test_a_path_of_no_length_stays_where_it_is():
    paths = np.stack([np.zeros((4, 3)), np.ones((4, 3))])
    assert resampled(paths, np.linspace(0, 1, 4)) == pytest.approx(paths)


def test_hairstyles_and_hats_are_asked_for_by_tags_that_exist():
    assert {"none", *HATS} == set(options("hat"))
    for hairstyle in HAIRSTYLES.values():
        for name, wanted in hairstyle.when.items():
            assert set(wanted.split()) <= set(options(name))


def test_the_hairstyles_are_a_rendering_system(tmp_path, monkeypatch):
    styles, portrait = examples(), load_schema("portrait")
    assert {id(hairstyle_of(one)) for one in styles.values()} == set(map(id, HAIRSTYLES.values()))
    for tag in load_schema("hairstyle").attributes:
        assert {style[tag.name] for style in styles.values()} == set(tag.option_names)
    few = dict(list(styles.items())[::25])
    monkeypatch.setattr(catalogue, "examples", lambda: few)
    catalogue.write_catalogue(tmp_path / "figures")
    system = open_system(tmp_path / "figures", portrait)
    assert len({system.preview(name) for name in few}) == 3
    for asset, codes in zip(system.catalogue.assets, system.catalogue.codes, strict=True):
        assert portrait.decode(codes).items() < few[asset.name].tags.items()
