import re

import numpy as np
import pytest

from avatar_engine.body.anny_body import anny_body
from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.export.read_glb import read_glb
from models.common.errors import InputError
from tests.support.bodies import made_up_smplx
from tests.support.command import run_tagbooth
from tests.support.gltf import validator_complaints


@pytest.fixture(scope="module")
def arrays(body):
    return made_up_smplx(body)


@pytest.mark.parametrize(("build", "weight"), [(0, 1), (0.5, 0.5), (1, 0)])
def test_anny_is_an_adult_who_stands_on_the_ground_and_faces_forward(build, weight):
    body = anny_body(build, weight)
    points, heights = body.keypoints, body.mesh.vertices[:, 1]
    assert (heights.min(), heights.max()) == pytest.approx((0, 1.7), abs=0.13)
    assert len(points) == 17
    assert points["nose"][2] > points["left_ear"][2]
    assert points["left_wrist"][0] > 0.4 > -0.4 > points["right_wrist"][0]
    assert body.weights.sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_an_smplx_file_in_a_t_pose_gives_the_body_that_it_was_made_from(arrays, body, tmp_path):
    np.savez(tmp_path / "body.npz", **arrays, joint2num=np.array({"as in real files": 1}))
    made = smplx_body(tmp_path / "body.npz")
    assert sorted(made.skeleton.names) == sorted(body.skeleton.names)
    for name in body.skeleton.names:
        assert made.skeleton.joint(name) == pytest.approx(body.skeleton.joint(name), abs=0.01)
    for name, point in body.keypoints.items():
        assert made.keypoints[name] == pytest.approx(point, abs=0.03), name


def test_an_smplx_file_becomes_a_rigged_glb(arrays, tmp_path):
    np.savez(tmp_path / "body.npz", **arrays)
    run_tagbooth("avatar", "draft", "--smplx", tmp_path / "body.npz", "--out", tmp_path / "a.glb")
    avatar, _ = read_glb(tmp_path / "a.glb")
    leftmost = avatar.weights[avatar.mesh.vertices[:, 0].argmax()].argmax()
    assert avatar.skeleton.names[leftmost].startswith("LeftHand")
    assert validator_complaints(tmp_path / "a.glb") == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hands_meanl": None, "weights": None}, "lacks the key weights, hands_meanl"),
        ({"J_regressor": np.zeros((24, 6890))}, "J_regressor has the shape (24, 6890), not (55,"),
        ({"hands_meanr": np.full(45, np.nan)}, "hands_meanr does not hold finite"),
        (
            {"kintree_table": np.full((2, 55), 54)},
            "kintree_table has a number that is out of range",
        ),
        ({"f": np.array({})}, "such as a pickle"),
    ],
)
def test_a_wrong_smplx_file_is_told_why(arrays, tmp_path, changes, cause):
    kept = {key: value for key, value in (arrays | changes).items() if value is not None}
    np.savez(tmp_path / "body.npz", **kept)
    with pytest.raises(InputError, match=re.escape(cause)):
        smplx_body(tmp_path / "body.npz")
