from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from skimage.color import rgb2lab

from avatar_engine.export.files import save_avatar
from avatar_engine.export.turntable import portrait
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import BACKDROP, photograph
from avatar_engine.geometry.texture import Texture
from tests.support.shapes import card_piece

FRONT, BACK = (Camera.framing(np.zeros(3), 0.4, azimuth, 0, 10) for azimuth in (0, 180))
EMPTY = np.rint(np.multiply(BACKDROP, 255))


def pixels(*pieces, camera=FRONT):
    return np.asarray(photograph(pieces, camera, 64), int)


@pytest.mark.parametrize("skin", [(246, 220, 205), (215, 160, 125), (141, 85, 54), (58, 38, 30)])
def test_a_face_keeps_its_skins_tone(avatar, skin):
    head = replace(avatar.parts[0], texture=Texture(np.array([[skin]], np.uint8)))
    between_eyes = avatar.skeleton.joint("LeftEye") * (0, 1, 1)
    face = Camera.framing(between_eyes - (0, 0.02, 0), 0.14, 0, 2, 5)
    seen = np.median(pixels(head, camera=face), axis=(0, 1))
    assert np.linalg.norm(rgb2lab(seen / 255) - rgb2lab(np.divide(skin, 255))) < 2


def test_a_hole_shows_what_is_behind_it():
    cut = card_piece([[(255, 0, 0, 255)] * 4 + [(255, 0, 0, 0)] * 4], z=0.01)
    seen = pixels(cut, card_piece([[(0, 0, 255)]]))
    assert (seen[32, 16].argmax(), seen[32, 48].argmax()) == (0, 2)


def test_only_a_two_sided_surface_shows_from_behind():
    grey = [[(128, 128, 128)]]
    assert (pixels(card_piece(grey), camera=BACK) == EMPTY).all()
    from_behind = pixels(card_piece(grey, two_sided=True), camera=BACK)
    assert np.abs(from_behind - pixels(card_piece(grey))).max() <= 1


def test_a_shadow_falls_away_from_the_key_light():
    grey = [[(200, 200, 200)]]
    seen = pixels(card_piece(grey), card_piece(grey, side=0.1, z=0.15))[..., 0]
    assert seen[46, 44] < seen[18, 20] - 25
    assert seen[18, 20] == pixels(card_piece(grey))[18, 20, 0]


def test_a_png_is_the_head_and_shoulders(avatar, tmp_path):
    save_avatar(avatar, tmp_path / "a.png")
    covered = (np.asarray(Image.open(tmp_path / "a.png")) != EMPTY).any(axis=2)
    assert covered.shape == (512, 512)
    assert 5 < covered.any(axis=1).argmax() < 50
    assert covered[-1].mean() > 0.7 > covered[200].mean() > 0.3


def test_a_portrait_shows_the_expression(avatar):
    faces = (avatar.showing(), avatar.showing(jawOpen=1))
    shut, gaping = (np.asarray(portrait(face, size=96), int) for face in faces)
    rows = np.flatnonzero((np.abs(shut - gaping) > 40).any(axis=(1, 2)))
    assert 40 < rows.min() < rows.max() - 8
