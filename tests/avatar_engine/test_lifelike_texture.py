from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data

from avatar_engine.body.anny_data import base_mesh
from avatar_engine.body.regions import regions, skin_triangles
from avatar_engine.figure.figure import figure_on
from avatar_engine.figure.on_head.beards import beard_of
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.style import checked_style, restyled
from avatar_engine.lifelike import Face, Portrait, fit_face
from avatar_engine.lifelike.atlas import SIDE
from avatar_engine.lifelike.features import BROWS, EYES, IRISES, LIPS, MOUTH, OUTLINE
from avatar_engine.lifelike.prior import stored_prior
from avatar_engine.lifelike.template import template
from models.vision.colours.spaces import lab_of_hex, to_levels, to_linear
from models.vision.landmarks import close_up
from models.vision.photos import encode_picture

SKIN = np.array([200, 150, 125])
DARK, GREEN = (25, 18, 14), (0, 255, 0)
FOREHEAD, CHIN, MOLE, CHEEKS = 151, 199, 118, (50, 280)


@pytest.fixture(scope="module")
def portrait():
    seen = close_up(encode_picture(Image.fromarray(data.astronaut()), "PNG"))
    return Portrait(seen.picture, seen.points)


@pytest.fixture(scope="module")
def face(portrait):
    return fit_face([portrait], textured=True)


def texture_of(*portraits, **options):
    return fit_face(portraits, textured=True).texture(SKIN / 255, **options).astype(int)


def colour_at(texture, landmark, reach=3):
    places = stored_prior().at_landmarks(template().uvs)[np.atleast_1d(landmark)]
    column, row = (places.mean(axis=0) * SIDE).astype(int)
    return texture[row - reach : row + reach + 1, column - reach : column + reach + 1].mean((0, 1))


def drawn_on(portrait, *polygons, colour, **changes):
    pixels = np.array(portrait.picture)
    for polygon in polygons:
        cv2.fillPoly(pixels, [(polygon[:, :2] - 0.5).round().astype(np.int32)], colour)
    return replace(portrait, picture=Image.fromarray(pixels), **changes)


def disc(centre, radius):
    angles = np.linspace(0, 2 * np.pi, 24)
    return centre[:2] + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)


def spectacles(portrait, **changes):
    pixels, eyes = np.array(portrait.picture), portrait.points[EYES, :2].mean(axis=1)
    for x, y in eyes.astype(int).tolist():
        cv2.ellipse(pixels, (x, y + 3), (27, 20), 0, 0, 360, DARK, 3)
    x, y = portrait.points[168, :2].astype(int).tolist()
    cv2.line(pixels, (x - 9, y), (x + 9, y), DARK, 3)
    return replace(portrait, picture=Image.fromarray(pixels), **changes)


def test_brows_and_lips_land_on_the_meshs_own(portrait):
    marked = drawn_on(portrait, *portrait.points[BROWS], colour=DARK)
    texture = texture_of(drawn_on(marked, portrait.points[LIPS], colour=(170, 10, 30)))
    for edges, above in (([105, 52], 104), ([334, 282], 333)):
        assert colour_at(texture, edges, 1)[1] < 0.5 * colour_at(texture, above, 1)[1]
    for lip, beside in ((11, 164), (16, 200)):
        assert colour_at(texture, lip, 1)[1] < 0.5 * colour_at(texture, beside, 1)[1]


def test_neither_teeth_nor_eyeballs_nor_the_background_are_painted_on_the_skin(portrait):
    points = portrait.points
    hidden = drawn_on(
        portrait, points[MOUTH], *(disc(one[0], 3) for one in points[IRISES]), colour=GREEN
    )
    inside = np.zeros(portrait.picture.size[::-1], np.uint8)
    cv2.fillPoly(inside, [points[OUTLINE, :2].round().astype(np.int32)], 1)
    pixels = np.where(inside[..., None], hidden.picture, GREEN).astype(np.uint8)
    texture = texture_of(replace(portrait, picture=Image.fromarray(pixels)))
    assert (texture[..., 1] <= texture[..., 0]).all()


def test_light_from_one_side_is_evened_out(portrait):
    across = np.arange(portrait.picture.width)
    gain = np.interp(across, portrait.points[[234, 454], 0], (1, 0.12))[:, None]
    pixels = to_levels(to_linear(portrait.picture) * gain)
    lit, shaded = (
        pixels[int(y), int(x), 1].astype(int) for x, y, _ in portrait.points[list(CHEEKS)]
    )
    assert lit - shaded > 45
    texture = texture_of(replace(portrait, picture=Image.fromarray(pixels)))
    assert colour_at(texture, CHEEKS[0]) == pytest.approx(colour_at(texture, CHEEKS[1]), abs=8)


def test_hair_over_one_side_is_replaced_by_the_other_side_and_a_mole_stays(portrait):
    points = portrait.points
    lock = np.r_[points[[10, FOREHEAD, 283, 280, 361]], points[[361, 284, 10]] + (40, -40, 0)]
    texture = texture_of(drawn_on(portrait, lock, disc(points[MOLE], 2), colour=DARK))
    for covered in (337, 299, 345, 352):
        assert colour_at(texture, covered) == pytest.approx(SKIN, abs=25)
    assert colour_at(texture, MOLE, 1)[0] < 0.75 * SKIN[0]


def test_the_frames_of_glasses_are_taken_off(portrait, face):
    plain = face.texture(SKIN / 255)[..., 0].astype(int)

    def darkened(*portraits):
        return (texture_of(*portraits)[..., 0] < plain - 60).sum()

    left_on = darkened(spectacles(portrait))
    assert left_on > 1000
    assert darkened(spectacles(portrait, glasses="clear")) < 0.15 * left_on
    # Only the person's usual glasses are tagged, so those of one photo must be noticed.
    assert darkened(spectacles(portrait), portrait) < 0.15 * left_on


def test_a_second_photo_shows_what_the_best_one_hides(portrait):
    points = portrait.points
    with_mole = drawn_on(portrait, disc(points[MOLE], 3), colour=DARK)
    blurred = Image.fromarray(cv2.GaussianBlur(np.asarray(with_mole.picture), (0, 0), 1))
    cut = int(points[203, 0])
    cropped = Portrait(
        portrait.picture.crop((cut, 0, *portrait.picture.size)), points - (cut, 0, 0)
    )
    assert colour_at(texture_of(cropped), MOLE, 1)[0] > 0.85 * SKIN[0]
    both = texture_of(replace(portrait, picture=blurred), cropped)
    assert colour_at(both, MOLE, 1)[0] < 0.75 * SKIN[0]


@pytest.mark.parametrize("skin", [(243, 213, 195), (77, 49, 34), (60, 160, 70)])
def test_the_texture_meets_the_neck_and_the_scalp_in_their_own_colour(face, skin):
    (faces, uv_faces), is_head = skin_triangles(), regions().head_faces
    is_seam = np.isin(faces, faces[~is_head & ~regions().hidden[faces].any(axis=1)])
    is_seam |= base_mesh().vertices[faces, 2] < 0
    uvs = base_mesh().uvs[uv_faces[is_seam & is_head[:, None]]]
    assert len(uvs) > 100
    assert np.abs(face.colours_at(uvs[None], np.divide(skin, 255)) * 255 - skin).max() <= 1.01


@pytest.mark.parametrize(("iris", "is_blue"), [((70, 110, 160), True), ((90, 50, 25), False)])
def test_the_iris_has_the_photos_colour(portrait, iris, is_blue):
    irises = [disc(one[0], 6) for one in portrait.points[IRISES]]
    eyes = fit_face([drawn_on(portrait, *irises, colour=iris)], textured=True).eyes
    assert lab_of_hex(eyes)[2] < -10 if is_blue else lab_of_hex(eyes)[2] > 10


def test_sunglasses_give_no_iris_and_a_judged_skin_colour_outweighs_dim_light(portrait, face):
    assert fit_face([replace(portrait, glasses="sun")], textured=True).eyes is None
    dim = Image.fromarray(to_levels(to_linear(portrait.picture) / 6))
    found = fit_face([replace(portrait, picture=dim)], textured=True, skin=face.skin).skin
    assert lab_of_hex(found)[0] == pytest.approx(lab_of_hex(face.skin)[0], abs=11.5)


def test_a_beard_stays_in_the_texture_until_it_is_changed(portrait):
    chin = portrait.points[[18, 424, 378, 152, 149, 204]]
    face = fit_face([drawn_on(portrait, chin, colour=DARK, bearded=True)], textured=True)
    style = checked_style(
        {"facial_hair": "beard", "beard": "goatee"}, look="lifelike", detail="low"
    )
    face = replace(face, beard=beard_of(style))

    def brightness_of_chin(style):
        skin = figure_on(body_for(style, None, face), style, face).pieces[0]
        chin = template().used[stored_prior().corners[CHIN, 0]]
        place = body_for(style, None, face).points[chin]
        corner = np.linalg.norm(skin.mesh.vertices[skin.mesh.faces] - place, axis=2).argmin()
        column, row = (skin.uvs.reshape(-1, 2)[corner] * skin.texture.shape[1::-1]).astype(int)
        return skin.texture[row, column, 0] / 255 / style.colour("skin")[0]

    assert brightness_of_chin(style) < 0.6
    assert brightness_of_chin(restyled(style, {"facial_hair": "none"}, {})) > 0.85


def test_a_face_is_kept_whole_and_one_for_the_stylised_look_holds_no_pixel(portrait, face):
    kept = Face.from_bytes(face.to_bytes())
    assert (kept.targets, kept.skin, kept.eyes) == (face.targets, face.skin, face.eyes)
    assert np.array_equal(kept.texture(SKIN / 255), face.texture(SKIN / 255))

    shape = fit_face([portrait], textured=False)
    blank = fit_face([replace(portrait, picture=Image.new("RGB", (448, 448)))], textured=False)
    assert np.array_equal(shape.landmarks, blank.landmarks)
    assert not Face.from_bytes(shape.to_bytes()).is_textured
    assert len(shape.to_bytes()) < 40_000
