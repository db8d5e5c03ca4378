import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from avatar_engine.body.anny_body import Physique
from avatar_engine.body.anny_data import SKIN_VERTICES
from avatar_engine.body.head_frame import reference_head
from avatar_engine.geometry.arrays import length
from avatar_engine.lifelike.features import (
    EYES,
    JAW,
    JAW_ANGLES,
    LIPS,
    LOWER_LIP,
    ON_SKIN,
    UPPER_LIP,
)
from avatar_engine.lifelike.fitting import Fit, View, fit_landmarks
from avatar_engine.lifelike.prior import stored_prior
from avatar_engine.lifelike.recipe.correspondence import template_picture
from avatar_engine.lifelike.shape import fitted_targets, neutral_landmarks, sculpted
from avatar_engine.lifelike.template import EXPRESSIONS, template
from models.vision.landmarks import close_up
from models.vision.photos import encode_picture

MILLIMETRE = 0.001
GRIN = {"mouthSmileLeft": 0.5, "mouthSmileRight": 0.5, "jawOpen": 0.2}


def person(seed):
    rng, count = np.random.default_rng(seed), len(stored_prior().identities)
    return Fit(stored_prior(), rng.uniform(0, 0.35, count) * (rng.random(count) < 0.3), ())


def photo_of(truth, angles=(0, 0, 0), expression=(), noise=0.0, seed=0):
    weights = np.array([dict(expression).get(name, 0) for name in EXPRESSIONS])
    rotation = Rotation.from_euler("yxz", angles, degrees=True).as_matrix()
    view = View(None, rotation, 1400, np.array([300, 260, 0]), weights)
    errors = np.random.default_rng(seed).normal(0, noise * view.scale, (ON_SKIN, 3))
    return view.project(truth.posed(view)) + errors


def difference(first, second):
    """The mean distance from the front, once the two have the same place and size."""
    first, second = (points[:, :2] - points[:, :2].mean(axis=0) for points in (first, second))
    return length(first * np.linalg.norm(second) / np.linalg.norm(first) - second).mean()


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_finds_the_turn_and_the_face_behind_a_grin(seed):
    truth = person(seed)
    angles = np.random.default_rng(seed).uniform(-22, 22, 3)
    fit = fit_landmarks([photo_of(truth, angles, GRIN)], truth.prior)

    found = Rotation.from_matrix(fit.views[0].rotation).as_euler("yxz", degrees=True)
    assert found == pytest.approx(angles, abs=2.5)
    assert fit.views[0].smile == pytest.approx(0.5, abs=0.12)
    average = truth.prior.landmarks + truth.prior.bias
    assert difference(fit.neutral, truth.neutral) < 0.5 * difference(average, truth.neutral)


def test_several_photos_give_a_truer_shape_than_one():
    truth = person(5)
    photos = [
        photo_of(truth, (yaw, 0, 0), expression, noise=2 * MILLIMETRE, seed=seed)
        for seed, (yaw, expression) in enumerate([(20, GRIN), (-15, ()), (0, ()), (5, GRIN)])
    ]
    one, several = (fit_landmarks(some, truth.prior).neutral for some in (photos[:1], photos))
    assert difference(several, truth.neutral) < 0.75 * difference(one, truth.neutral)


def test_a_wide_nose_is_among_the_targets_and_wild_points_stay_within_bounds():
    prior = stored_prior()
    wide = np.zeros(len(prior.identities))
    wide[template().target_names.index(("nose-scale-horiz-incr",))] = 1
    targets = fitted_targets(fit_landmarks([photo_of(Fit(prior, wide, ()))], prior))
    assert max(targets, key=targets.get) == "nose-scale-horiz-incr"

    wild = fitted_targets(fit_landmarks([photo_of(person(0), noise=0.03)], prior))
    assert 0 < min(wild.values()) < max(wild.values()) <= 1.2


def test_a_photo_taken_in_a_blink_gives_open_eyes():
    truth = person(1)
    shut = photo_of(truth, expression={"eyeBlinkLeft": 1, "eyeBlinkRight": 1})
    points = neutral_landmarks(fit_landmarks([shut], truth.prior))
    assert np.ptp(points[EYES, 1], axis=1).min() > 5 * MILLIMETRE


@pytest.mark.parametrize(
    "physique", [Physique(years=8), Physique(build=0, weight=1, years=72), Physique(build=1)]
)
def test_any_body_takes_the_face_with_round_eyes_and_shut_lips(physique):
    truth, head = person(2), template()
    wanted = neutral_landmarks(fit_landmarks([photo_of(truth, expression=GRIN)], truth.prior))
    before = physique.points()
    after = sculpted(before, wanted)

    found = truth.prior.at_landmarks(after[head.used])
    features = np.r_[EYES.ravel(), LIPS]
    assert difference(found[features], wanted[features]) < 0.4 * MILLIMETRE
    inner = np.setdiff1d(np.arange(ON_SKIN), JAW)
    assert difference(found[inner], wanted[inner]) < 0.8 * MILLIMETRE
    assert length((found[UPPER_LIP[1:-1]] - found[LOWER_LIP])[:, :2]).max() < 0.7 * MILLIMETRE
    for whole in (*head.eyeballs, head.teeth):
        assert np.ptp((after - before)[whole], axis=0).max() < 1e-9
    is_below_the_neck = before[:, 1] < found[:, 1].min() - 0.12
    assert np.array_equal(after[is_below_the_neck], before[is_below_the_neck])


@pytest.mark.parametrize("physique", [Physique(years=8), Physique(build=1)])
@pytest.mark.parametrize("fullness", [1, 1.12])
def test_the_neck_is_nearly_as_wide_as_the_jaw(physique, fullness):
    prior = stored_prior()
    after = sculpted(physique.points(), prior.landmarks * (fullness, 1, 1))

    jaw = prior.at_landmarks(after[template().used])[JAW_ANGLES]
    neck = after[:SKIN_VERTICES][abs(reference_head()[:SKIN_VERTICES, 1] + 100) < 5]
    assert 0.9 < np.ptp(neck[:, 0]) / np.ptp(jaw[:, 0]) < 1.05


def test_our_landmark_network_agrees_with_the_stored_correspondence():
    picture, camera = template_picture()
    found = close_up(encode_picture(picture, "PNG")).points[:ON_SKIN]
    places = camera.project(stored_prior().landmarks, picture.width)
    span = length(places[EYES[0, 0]] - places[EYES[1, 0]])
    assert difference(found, places) < 0.04 * span
