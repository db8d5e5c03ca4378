from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_engine.body.choice import BodyChoice
from avatar_engine.body.face_shapes import ARKIT, VISEMES, on_both_sides
from avatar_engine.figure.expressions import expression_of
from avatar_engine.figure.eyes import eye_pieces
from avatar_engine.figure.mouth import mouth_piece
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.skin import skin_piece
from avatar_engine.figure.style import checked_style
from avatar_engine.figure.vocabulary import figure_schema
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh, Piece
from avatar_engine.geometry.studio import materials, seen
from avatar_engine.lifelike import Face

SIZE = 128
SHAPING = ("apparent_age", "styling", "build", "face_shape", "eyes", "nose", "being")
OPTIONS = {one.name: one.option_names for one in figure_schema().attributes}
TRIANGLES = {"low": 3600, "medium": 13000}


def head_of(style, face=None):
    body = body_for(style, None, face)
    skin = skin_piece(style, body, face, np.zeros(len(body.mesh.vertices), bool))
    return body, [skin, *eye_pieces(style, body), mouth_piece(style, body)]


def view(head, azimuth=0, height=0.2, **weights):
    """→ the colours [pixels, RGB], and how many pixels each piece has"""
    body, pieces = head
    moved = []
    for piece in pieces:
        by = sum(w * piece.shapes.get(name, 0) for name, w in on_both_sides(weights).items())
        mesh = Mesh(piece.mesh.vertices + by, piece.mesh.faces)
        moved.append(Piece(mesh, uvs=piece.uvs, texture=piece.texture, two_sided=piece.two_sided))
    found, _ = seen(moved, Camera.framing(body.face["nose"], height, azimuth, 0, 15), SIZE)
    colours = np.zeros((SIZE * SIZE, 3))
    colours[found.pixels] = materials(moved, found)[0]
    owners = np.cumsum([len(piece.mesh.faces) for piece in pieces]).searchsorted(
        found.faces, "right"
    )
    return colours, {piece.name: (owners == number).sum() for number, piece in enumerate(pieces)}


def changed(first, second):
    return (np.abs(first - second).max(axis=1) > 0.04).sum()


@pytest.fixture(scope="module")
def head():
    return head_of(checked_style({}))


@settings(max_examples=10)
@given(
    tags=st.fixed_dictionaries({name: st.sampled_from(OPTIONS[name]) for name in SHAPING}),
    look=st.sampled_from(["stylised", "lifelike"]),
    detail=st.sampled_from(list(TRIANGLES)),
)
def test_anyones_eyes_close_and_mouth_opens(tags, look, detail):
    head = head_of(checked_style(tags, look=look, detail=detail))
    assert sum(len(piece.mesh.faces) for piece in head[1]) <= TRIANGLES[detail]
    (_, rest), (_, yawning) = view(head), view(head, eyeBlink=1, jawOpen=0.7)
    assert rest["Eyes"] > 40
    assert yawning["Eyes"] == view(head, 40, eyeBlink=1)[1]["Eyes"] == 0
    assert rest["Mouth"] < 8 < 40 < yawning["Mouth"]


def test_a_closing_lid_uncovers_less_and_less_of_the_eye(head):
    shown = [view(head, eyeBlink=weight)[1]["Eyes"] for weight in (0, 0.25, 0.5, 0.75)]
    assert np.divide(shown, shown[0]) == pytest.approx([1, 0.75, 0.5, 0.25], abs=0.12)


def test_the_skin_has_every_shape_and_the_other_pieces_follow(head):
    skin, eyes, lashes, mouth = head[1]
    assert (len(ARKIT), len(VISEMES)) == (52, 15)
    assert set(skin.shapes) == {*ARKIT, *VISEMES}
    assert {name for name, by in skin.shapes.items() if not by.any()} == {"viseme_sil", "tongueOut"}
    assert {"jawOpen", "tongueOut", "viseme_aa"} <= set(mouth.shapes)
    for piece in (skin, eyes, lashes):
        moved = piece.shapes["eyeBlinkLeft"].any(axis=1)
        assert piece.mesh.vertices[moved, 0].min() > 0
    pupils = eyes.mesh.vertices[:, 2] > eyes.mesh.vertices[:, 2].max() - 1e-4
    assert (
        eyes.shapes["eyeLookInLeft"][pupils, 0].sum()
        < 0
        < eyes.shapes["eyeLookInRight"][pupils, 0].sum()
    )


def test_each_eyeball_turns_about_its_bone(head):
    body, (_, eyes, *_) = head
    for side in ("LeftEye", "RightEye"):
        own = eyes.weights[:, body.skeleton.names.index(side)] == 1
        radii = np.linalg.norm(eyes.mesh.vertices[own] - body.skeleton.joint(side), axis=1)
        assert np.ptp(radii) < 1e-4


def test_lips_meet_for_p_and_part_widest_for_a(head):
    shown = {name: view(head, **{name: 1})[1]["Mouth"] for name in VISEMES}
    assert shown["viseme_PP"] == 0
    assert max(shown, key=shown.get) == "viseme_aa"


@pytest.mark.parametrize("name", [*SHAPING, "brows", "freckles", "lipstick", "expression"])
def test_every_option_of_the_face_shows(name):
    styles = [checked_style({name: option}) for option in OPTIONS[name]]
    pictures = [view(head_of(style), 0, 0.26, **expression_of(style))[0] for style in styles]
    assert min(changed(first, second) for first, second in pairwise(pictures)) > 15


def test_the_stylised_look_follows_a_faces_shape_and_takes_none_of_its_pixels(head):
    noise = np.random.default_rng(0).integers(256, size=(768, 768, 3), dtype=np.uint8)
    face = Face({"mouth-scale-horiz-incr": 0.8}, np.zeros((478, 3)), noise)
    fitted = head_of(checked_style({}), face)
    assert np.array_equal(fitted[1][0].texture, head[1][0].texture)
    assert changed(view(fitted)[0], view(head)[0]) > 30


def test_the_body_follows_its_tags_unless_numbers_are_given():
    def body(choice=None, **tags):
        return body_for(checked_style(tags), choice).mesh.vertices

    ages = [body(apparent_age=age)[:, 1].max() for age in ("child", "teen", "young")]
    heights = [body(height=height)[:, 1].max() for height in ("short", "average", "tall")]
    assert min(*np.diff(ages), *np.diff(heights)) > 0.05
    numbers = BodyChoice(build=0, weight=0)
    assert (
        body(numbers, styling="feminine")[:, 1].max() > body(styling="feminine")[:, 1].max() + 0.1
    )

    def girth(vertices):
        return np.ptp(vertices[(np.abs(vertices[:, :2] - (0, 1.05)) < (0.2, 0.03)).all(axis=1), 2])

    assert girth(body(build="heavy")) > girth(body(BodyChoice(weight=0), build="heavy")) + 0.03
