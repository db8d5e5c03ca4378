import re

import numpy as np
import pytest
from scipy.spatial import KDTree

from avatar_engine.body.anny_body import Physique, anny_body, body_of, reference_body
from avatar_engine.body.binding import Binding
from avatar_engine.body.levels import simplified_group
from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.body.wrapping import on_joints, wrapped
from avatar_engine.export.read_glb import read_glb
from avatar_engine.geometry.mesh import Mesh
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


@pytest.mark.parametrize("physique", [Physique(years=7), Physique(0, 1.3), Physique(1, 0)])
def test_what_is_bound_to_the_skin_stays_just_outside_it_on_anyone(physique):
    reference, other = reference_body(), body_of(physique.points())
    trunk = reference.weights[:, reference.skeleton.names.index("Spine1")] > 0.5
    binding = Binding.of((reference.mesh.vertices + 0.01 * reference.mesh.normals)[trunk])
    moves = binding.points(other) - other.mesh.vertices[trunk]
    assert (moves * other.mesh.normals[trunk]).sum(axis=1) == pytest.approx(0.01, abs=0.006)
    assert binding.weights(other).sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert binding.shapes(other) == {}


def test_what_is_bound_to_the_chin_follows_the_jaw(body):
    chin = body.face["nose"] + (0, -0.065, 0)
    assert Binding.of(chin[None]).shapes(body)["jawOpen"][0, 1] < -0.015


@pytest.mark.parametrize("budget", [3000, 11000])
def test_the_simplified_skin_is_closed_and_keeps_its_volume(body, budget):
    def volume(mesh):
        return (mesh.vertices[mesh.faces[:, 0]] * mesh.face_vectors).sum() / 3

    used, faces, _ = simplified_group("body", budget)
    assert 0.98 * budget < len(faces) <= budget
    sides = set(zip(faces.ravel(), np.roll(faces, 1, axis=1).ravel(), strict=True))
    assert sides == {(b, a) for a, b in sides}
    assert volume(Mesh(body.points[used], faces)) == pytest.approx(volume(body.mesh), rel=0.08)


def test_a_wrapped_body_takes_the_others_shape_and_keeps_its_head(body):
    target = anny_body(0, 1)
    made, below = wrapped(body, target), body.weight_of("Neck") == 0
    gaps, _ = KDTree(target.mesh.sampled_points(0.005)[0]).query(made.mesh.vertices[below])
    assert np.quantile(gaps, 0.9) < 0.01
    head = body.weight_of("Head") == 1
    assert np.ptp((made.mesh.vertices - body.mesh.vertices)[head], axis=0) == pytest.approx(
        0, abs=1e-3
    )


def test_a_body_moves_onto_another_skeleton(body):
    skeleton = anny_body(0, 1).skeleton
    assert on_joints(body, skeleton).skeleton.joints == pytest.approx(skeleton.joints, abs=1e-4)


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
    made = run_tagbooth(
        "avatar", "draft", "--smplx", tmp_path / "body.npz", "--out", tmp_path / "a.glb"
    )
    assert "It has no ages" in made.stderr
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
