from random import Random

import numpy as np
import pytest
import torch
from PIL import Image, ImageFilter, ImageOps
from scipy.ndimage import uniform_filter1d
from scipy.spatial.transform import Rotation

from models.predictor.training.landmarks.examples import Example, with_mirror_images
from models.predictor.training.landmarks.networks import fitted_locator, fitted_refiner
from models.vision.faces import crop_face
from models.vision.landmarks import close_up, load_networks
from models.vision.landmarks.finding import SIDE, face_encoder, windows
from models.vision.landmarks.layout import IRISES, KEYS, MOUTH_CORNERS, eye_span, out_of
from models.vision.landmarks.quality import flaw_of
from models.vision.photos import encode_picture
from tests.support.scenes import PORTRAIT, portrait_jpeg

PUPILS = [(203.6, 101), (246.8, 103.4)]
CORNERS_OF_MOUTH = [(203, 140), (244.3, 141.2)]


def points_in(picture):
    """The points in the pixels of the photo, once that is upright."""
    photo = encode_picture(picture)
    crop = crop_face(photo)
    face = close_up(photo, crop)
    return out_of(crop.frame, face.points / face.picture.width) * max(picture.size)


@pytest.fixture(scope="module")
def points():
    return points_in(PORTRAIT)


def test_the_points_lie_on_the_features(points):
    assert points.shape == (478, 3)
    assert abs(points[IRISES, :2] - PUPILS).max() < 1.5
    assert abs(points[MOUTH_CORNERS, :2] - CORNERS_OF_MOUTH).max() < 3
    nose, ear = points[[4, 234], 2]
    assert 0.5 < (ear - nose) / eye_span(points) < 1.5


@pytest.mark.parametrize(("zoom", "degrees"), [(4, 0), (1, 25), (1, 90)])
def test_the_points_follow_a_larger_tilted_or_sideways_photo(points, zoom, degrees):
    picture = PORTRAIT.resize((512 * zoom,) * 2).rotate(degrees, Image.Resampling.BICUBIC)
    turned_back = Rotation.from_euler("z", degrees % 90, degrees=True)
    middle = np.array([256, 256, 0])
    found = turned_back.apply(points_in(picture) / zoom - middle) + middle
    assert np.linalg.norm((found - points)[:, :2], axis=1).mean() < 0.02 * eye_span(points)


def test_a_close_up_keeps_a_large_photos_pixels_up_to_a_limit():
    small, large, huge = (
        close_up(encode_picture(PORTRAIT.resize((side, side)))) for side in (512, 1536, 3072)
    )
    assert small.picture.width == 448 < large.picture.width < huge.picture.width == 1024
    assert small.flaw is large.flaw is huge.flaw is None


def shaken(picture):
    return Image.fromarray(uniform_filter1d(np.asarray(picture), 13, axis=1))


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda picture: picture.reduce(2), "too small"),
        (lambda picture: picture.filter(ImageFilter.GaussianBlur(2.5)), "too blurred"),
        (lambda picture: picture.reduce(5).resize((1024, 1024)), "too blurred"),
        (shaken, "too blurred"),
        (lambda picture: picture.point(lambda level: 1.45 * level), "overexposed"),
        (lambda picture: picture.crop((0, 0, 244, 512)), "outside the photo"),
    ],
)
def test_a_poor_photo_is_told_why(spoil, why):
    assert why in close_up(encode_picture(spoil(PORTRAIT))).flaw


def test_a_dim_or_pale_photo_is_not_taken_for_blurred():
    for change in (lambda level: level // 4, lambda level: 150 + level // 3):
        assert close_up(encode_picture(PORTRAIT.point(change))).flaw is None


@pytest.mark.parametrize(
    ("axis", "degrees", "why"),
    [("y", 40, "turned"), ("y", -40, "turned"), ("x", 40, "far down"), ("x", -40, "far up")],
)
def test_a_turned_face_is_told_which_way(axis, degrees, why):
    face = close_up(portrait_jpeg())
    middle, turn = face.points.mean(0), Rotation.from_euler(axis, degrees, degrees=True)
    turned = turn.apply(face.points - middle) + middle
    assert why in flaw_of(face.picture, turned, load_networks().basis.mean, 1)


def test_the_shape_basis_ignores_a_key_in_the_direction_that_is_in_doubt():
    basis = load_networks().basis
    face = basis.mean + 2 * basis.components[-5]
    keys, precisions = face[KEYS, :2].copy(), np.tile(1e6 * np.eye(2), (len(KEYS), 1, 1))
    keys[:8, 0] += 0.2
    assert abs(basis.fitted(keys, precisions) - face).max() > 0.02
    precisions[:8, 0, 0] = 0
    assert abs(basis.fitted(keys, precisions) - face).max() < 0.005


def test_a_mirror_image_has_the_labels_that_it_would_be_given(points):
    mean = Example(PORTRAIT, load_networks().basis.mean)
    mirrored = with_mirror_images([mean] * 9 + [Example(PORTRAIT, points / 512)])[-1]
    found = points_in(ImageOps.mirror(PORTRAIT))
    assert np.linalg.norm((mirrored.points * 512 - found)[:, :2], axis=1).mean() < 1.5


def test_both_networks_learn_from_jittered_views(points):
    torch.manual_seed(0)
    rng = Random(0)
    views = [Example(PORTRAIT, points / 512).jittered(SIDE, rng) for _ in range(18)]
    crops = np.stack([view.picture for view in views])
    keys = np.float32([view.points[KEYS, :2] for view in views])
    features, shares = torch.from_numpy(face_encoder()(crops)), torch.ones(18)
    located = fitted_locator(features, torch.from_numpy(keys), 30)(features)
    assert abs(located.detach().numpy() - keys).mean() < 0.6 * abs(keys.mean(0) - keys).mean()
    cut, centres = windows(crops[0], keys[0] + 2 / SIDE)
    offsets = fitted_refiner(crops, keys, shares, 50)(torch.from_numpy(cut[None]))[0, :, :2]
    refined = centres + offsets.detach().numpy() / SIDE
    assert abs(refined - keys[0]).mean() < 0.8 * abs(centres - keys[0]).mean()
