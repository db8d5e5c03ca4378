"""Known motions, performed by many made-up rigs."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatar_engine.geometry.arrays import length
from avatar_engine.motion.actor import Actor
from avatar_engine.motion.bvh import parse_bvh
from avatar_engine.motion.choice import chosen_clip
from avatar_engine.motion.retarget import retarget
from models.common.errors import InputError
from tests.support.rigs import AXES, FAMILIES, FINGERS, RESTS, Rig, X, Y, Z, exercise, turn

FAILING = Path(__file__).parents[1] / "data" / "failing" / "bvh"
SIDES = ("Left", "Right")
ARM = {"arm": "Arm", "forearm": "ForeArm", "hand": "Hand"}
LEG = {"thigh": "UpLeg", "shin": "Leg", "foot": "Foot"}

rigs = st.builds(
    Rig,
    family=st.sampled_from(list(FAMILIES)),
    thigh=st.floats(35, 50),
    shin=st.floats(35, 50),
    upper_arm=st.floats(22, 34),
    forearm=st.floats(22, 34),
    torso=st.floats(40, 60),
    hip_width=st.floats(6, 13),
    shoulder_width=st.floats(13, 23),
    split=st.floats(0.2, 0.7),
    twists=st.booleans(),
    named=st.booleans(),
    rest=st.sampled_from(RESTS),
    axes=st.sampled_from(list(AXES)),
    order=st.sampled_from(["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]),
    unit=st.sampled_from([0.01, 0.4, 1, 10]),
    floor_root=st.booleans(),
)


def degrees(first, second):
    cosine = (first * second).sum(axis=-1) / length(first) / length(second)
    return np.degrees(np.arccos(cosine.clip(-1, 1)))


def bend(upper, lower, end):
    return degrees(lower - upper, end - lower)


def joints_of(clip, skeleton):
    joints = skeleton.posed_joints(clip.rotations, clip.root)
    return dict(zip(skeleton.names, joints.swapaxes(0, 1), strict=True))


def played(text, skeleton):
    return joints_of(retarget(parse_bvh(text, "clip"), skeleton, "clip")[0], skeleton)


def torso(joints):
    return joints["LeftArm"] + joints["RightArm"] - joints["LeftUpLeg"] - joints["RightUpLeg"]


def worst_angles(rig, parts, skeleton, path=None):
    """Returns how far the avatar's knees, elbows and torso get from the rig's, in degrees."""
    text, positions = rig.perform(parts, path)
    ours, limbs = played(text, skeleton), {"elbow": ARM} | ({"knee": LEG} if rig.has_legs else {})
    theirs = {side + "UpLeg": positions[:, rig.first("hips")] for side in SIDES} | {
        side + bone: positions[:, rig.first(side + part)]
        for side in SIDES
        for limb in limbs.values()
        for part, bone in limb.items()
    }
    errors = {"torso": degrees(torso(ours), torso(theirs))}
    for side in SIDES:
        for name, limb in limbs.items():
            found, wanted = (bend(*(j[side + b] for b in limb.values())) for j in (ours, theirs))
            errors[f"{side} {name}"] = np.abs(found - wanted)
    return {name: error.max() for name, error in errors.items()}


def held(frames=6, body=None):
    """Returns a T pose, with the whole body rotated."""
    return dict.fromkeys(exercise(frames), body or turn(X, np.zeros(frames)))


@settings(max_examples=150)
@given(rig=rigs)
def test_any_skeleton_gives_the_same_knees_elbows_and_torso(body, rig):
    errors = worst_angles(rig, exercise(), body.skeleton)
    assert max(errors.values()) < 10, errors


@given(rig=rigs)
def test_exactly_straight_limbs_stay_straight_and_point_the_right_way(body, rig):
    parts = held()
    parts |= {p: turn(Y, np.full(6, -90)) for p in parts if re.match("Left(?!thigh|shin|foot)", p)}
    joints = played(rig.perform(parts)[0], body.skeleton)
    for side, limb, way in (("Left", ARM, Z), ("Right", ARM, -X), ("Left", LEG, -Y)):
        for bone in np.diff([joints[side + bone] for bone in limb.values()], axis=0):
            assert degrees(bone, way).max() < 1
    assert (joints["LeftToeBase"] - joints["LeftFoot"])[:, 2].min() > 0.1


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("family", FAMILIES)
def test_an_upper_body_alone_plays_on_legs_that_stand_still(body, family, named):
    rig = Rig(family, has_legs=False, named=named, axes="Z up", floor_root=named)
    assert max(worst_angles(rig, exercise(), body.skeleton).values()) < 10
    joints = played(rig.perform(exercise())[0], body.skeleton)
    assert length(joints["LeftFoot"] - body.skeleton.joint("LeftFoot")).max() < 0.03
    assert np.ptp(joints["LeftFoot"], axis=0).max() < 0.01


def test_a_bipeds_neck_and_spine_are_not_taken_for_its_chest_and_hips():
    rig = Rig("Biped")
    names = [joint[0] for joint in rig.joints]
    for number, (name, _, *rest) in enumerate(rig.joints):
        if parent := {"Clavicle": "Neck", "Thigh": "Spine"}.get(name.split("_")[-1]):
            rig.joints[number] = (name, names.index(f"Bip01_{parent}"), *rest)
    actor = Actor(parse_bvh(rig.perform(exercise())[0], "clip"))
    found = [[actor.tree.names[j][6:] for j in joints] for joints in (actor.spine, actor.neck)]
    assert found == [["Pelvis", "Spine", "Spine1"], ["Neck", "Head"]]


def test_legs_alone_are_refused_with_the_cause(body):
    rig = Rig("Xsens")
    del rig.joints[8:18]
    rig.joints = [(n, p - 10 * (p > 7), *rest) for n, p, *rest in rig.joints]
    for rig.named in (True, False):
        with pytest.raises(InputError, match="no pair of arms"):
            played(rig.perform(exercise())[0], body.skeleton)


@pytest.mark.parametrize(
    ("rest", "axes"), [("T", "Y up"), ("T", "Z up"), ("along the bones", "Y up")]
)
@pytest.mark.parametrize("lying", ["back", "front", "side"])
@pytest.mark.parametrize("standing_frames", [0, 2])
def test_an_actor_who_lies_down_lies_on_the_floor(body, rest, axes, lying, standing_frames):
    is_down = np.arange(30) >= standing_frames
    axis = {"back": -X, "front": X, "side": Z}[lying]
    parts = held(30, turn(axis, 90.0 * is_down))
    for part in parts:
        if found := re.match("(Left|Right)(?!thigh|shin|foot)", part):
            parts[part] = parts[part] * turn(Z, -90 if found[1] == "Left" else 90)
    path = np.outer(np.where(is_down, 18 if lying == "side" else 10, 91), Y)
    joints = played(Rig("Xsens", rest=rest, axes=axes).perform(parts, path)[0], body.skeleton)
    assert degrees(torso(joints), Y) == pytest.approx(90 * is_down, abs=4)
    assert 0 < min(joint[-1, 1] for joint in joints.values()) < 0.1
    assert joints["Hips"][-1, 1] < 0.3


@pytest.mark.parametrize("rest", RESTS)
@pytest.mark.parametrize(
    ("family", "named"),
    [(family, True) for family, (*_, fingers) in FAMILIES.items() if fingers]
    + [("Mixamo", False), ("Perception Neuron", False)],
)
def test_each_finger_follows_its_own(body, family, named, rest):
    rig = Rig(family, named=named, rest=rest)
    text, positions = rig.perform(exercise(7))
    joints = played(text, body.skeleton)
    for side in SIDES:
        for finger in FINGERS:
            ours = np.diff([joints[f"{side}Hand{finger}{k}"] for k in (1, 2, 3)], axis=0)
            theirs = [positions[:, rig.first(f"{side}{finger}{k}")] for k in (1, 2, 3)]
            assert degrees(ours, np.diff(theirs, axis=0)).max() < 2, side + finger


def test_one_finger_for_the_whole_hand_curls_all_four(body):
    text = (FAILING / "control.bvh").read_text()
    *rows, last = text.splitlines()
    values = last.split()
    values[30] = "-80"  # LeftFinger's Zrotation
    joints = played("\n".join([*rows, " ".join(values)]), body.skeleton)
    for side, wanted in (("Left", 80), ("Right", 0)):
        for finger in FINGERS[1:]:
            phalanx = joints[f"{side}Hand{finger}2"] - joints[f"{side}Hand{finger}1"]
            assert degrees(phalanx[0], phalanx[-1]) == pytest.approx(wanted, abs=8)


@pytest.mark.parametrize(("thigh", "shin"), [(35, 50), (50, 35)])
def test_both_feet_stay_planted_through_a_squat(body, thigh, shin):
    depth = 15 + 50 * np.sin(np.linspace(0, np.pi, 40))
    parts = held(40)
    for side in SIDES:
        parts |= {side + "thigh": turn(X, -depth), side + "shin": turn(X, 0.6 * depth)}
    rig = Rig("Xsens", thigh=thigh, shin=shin)
    joints = played(rig.perform(parts)[0], body.skeleton)
    for bone in ("LeftFoot", "LeftToeBase", "RightFoot", "RightToeBase"):
        assert np.ptp(joints[bone], axis=0).max() < 0.005
        assert joints[bone][:, 1] == pytest.approx(body.skeleton.joint(bone)[1], abs=0.005)


def test_an_actor_who_kneels_for_long_still_stands_on_the_floor(body):
    kneels = np.arange(40) >= 20
    parts = held(40)
    for side in SIDES:
        parts |= {side + "shin": turn(X, 90.0 * kneels), side + "foot": turn(X, 155.0 * kneels)}
    path = np.outer(np.where(kneels, 50, 91), Y)
    joints = played(Rig().perform(parts, path)[0], body.skeleton)
    assert joints["LeftFoot"][5, 1] == pytest.approx(body.skeleton.joint("LeftFoot")[1], abs=0.005)
    assert 0.03 < joints["LeftLeg"][-1, 1] < 0.1


@pytest.mark.parametrize(("speed", "rise"), [(10, 0), (0, 40)], ids=["slow glide", "jump"])
def test_feet_that_are_meant_to_move_are_not_pinned(body, speed, rise):
    seconds = np.arange(60) * 0.05
    height = rise * (1 - ((seconds - 1.5) / 0.3) ** 2).clip(0)
    path = np.outer(91 + height, Y) + np.outer(speed * seconds, Z)
    foot = played(Rig().perform(held(60), path)[0], body.skeleton)["LeftFoot"]
    assert foot - foot[0] == pytest.approx((path - path[0]) / 100, abs=0.02)


@pytest.mark.parametrize(
    "name", ["control", "long_shin", "long_forearm", "split_limbs", "six_zero", "one_short"]
)
def test_files_that_failed_stand_as_the_control_does(body, name):
    clip, notes = chosen_clip(FAILING / f"{name}.bvh", body.skeleton)
    joints = joints_of(clip, body.skeleton)
    for side in SIDES:
        assert bend(*(joints[side + bone] for bone in LEG.values())).max() < 1
        assert bend(*(joints[side + bone] for bone in ARM.values())) == pytest.approx(90, abs=1)
    control, _ = chosen_clip(FAILING / "control.bvh", body.skeleton)
    assert clip.rotations == pytest.approx(control.rotations, abs=0.01)
    assert clip.root == pytest.approx(control.root, abs=0.001)
    said = ["says 4 frames, but the file holds 3" in note for note in notes]
    assert said == [True] * (name == "one_short")


def test_a_fall_is_upright_and_then_flat(body):
    joints = joints_of(chosen_clip(FAILING / "fall.bvh", body.skeleton)[0], body.skeleton)
    for axis in (torso(joints), joints["LeftUpLeg"] - joints["LeftFoot"]):
        assert degrees(axis, Y) == pytest.approx([0, 0, 45, *[90] * 7], abs=4)
    assert joints["Hips"][[0, -1], 1] == pytest.approx([body.skeleton.joints[0, 1], 0.12], abs=0.04)
