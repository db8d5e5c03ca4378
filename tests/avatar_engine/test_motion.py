import re
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.geometry.arrays import dot, length, unit
from avatar_engine.motion.bvh import parse_bvh, read_bvh
from avatar_engine.motion.retarget import retarget
from benchmarks.foot_sliding import knee_error, slides
from models.common.errors import InputError
from tests.support.gltf import validator_complaints

CONTROL = Path(__file__).parents[1] / "data" / "failing" / "bvh" / "control.bvh"
LIMBS = {
    "cmu_02_01_walk": ("LeftArm", "LeftForeArm", "LeftHand", "RightUpLeg", "RightLeg", "RightFoot"),
    "cmu_jumping_jacks": (
        "LeftShoulder",
        "LeftElbow",
        "LeftWrist",
        "RightHip",
        "RightKnee",
        "RightAnkle",
    ),
    "fair_dab": ("LeftArm", "LeftForeArm", "LeftHand", "RightUpLeg", "RightLeg", "RightFoot"),
}


@pytest.fixture(scope="module")
def walk(shared_data):
    return shared_data / "bvh" / "cmu_02_01_walk.bvh"


def played(path, skeleton):
    clip, _ = retarget(read_bvh(path), skeleton, "clip")
    return clip, skeleton.posed_joints(clip.rotations, clip.root)


def rewritten(capture, axes, order, rests, named):
    """The same motion in other axes, with each joint's rest turned by its own one of `rests`."""
    lines, columns, open_joints = ["HIERARCHY"], [], [-1]
    rotations = axes @ capture.rotations @ axes.T @ rests
    for number, joint in enumerate(capture.joints):
        while open_joints[-1] != joint.parent:
            lines.append("}")
            open_joints.pop()
        open_joints.append(number)
        name = joint.name if named else f"j{number}"
        offset = rests[joint.parent].T @ axes @ joint.offset
        lines += [f"{'JOINT' if number else 'ROOT'} {name}" if joint.name else "End Site", "{"]
        lines.append("OFFSET {} {} {}".format(*offset))
        if joint.name:
            channels = [f"{axis}position" for axis in "XYZ" * (not number)]
            channels += [f"{axis}rotation" for axis in order]
            lines.append(f"CHANNELS {len(channels)} {' '.join(channels)}")
            own = (
                rotations[:, joint.parent].swapaxes(1, 2) @ rotations[:, number]
                if number
                else rotations[:, 0]
            )
            columns += [capture.positions[:, 0] @ axes.T] * (not number)
            columns.append(Rotation.from_matrix(own).as_euler(order, degrees=True))
    lines += ["}"] * (len(open_joints) - 1) + [
        "MOTION",
        f"Frames: {len(rotations)}",
        f"Frame Time: {capture.frame_seconds}",
    ]
    return "\n".join(lines + [" ".join(map(str, row)) for row in np.hstack(columns)])


@pytest.mark.parametrize("name", LIMBS)
def test_a_clip_plays_upright_with_the_actors_limbs_and_tears_nothing(
    name, avatar, shared_data, tmp_path
):
    capture = read_bvh(shared_data / "bvh" / f"{name}.bvh")
    save_avatar(avatar, tmp_path / "a.glb", retarget(capture, avatar.skeleton, name)[0])
    _, clip = read_glb(tmp_path / "a.glb")
    joints, bone = (
        avatar.skeleton.posed_joints(clip.rotations, clip.root),
        avatar.skeleton.names.index,
    )
    assert unit(joints[:, bone("Head")] - joints[:, bone("Hips")])[:, 1].min() > 0.7
    theirs = capture.positions[:, [[j.name for j in capture.joints].index(n) for n in LIMBS[name]]]
    ours = joints[:, [bone(limb) for limb in LIMBS["fair_dab"]]]
    theirs, ours = (
        unit(np.diff(p, axis=1)[:, [0, 1, 3, 4]]).reshape(-1, 3) for p in (theirs, ours)
    )
    cosines = dot(Rotation.align_vectors(ours, theirs)[0].apply(theirs), ours).reshape(-1, 4)
    assert cosines[:, :2].min() > 0.999
    assert cosines[:, 2:].min() > np.cos(np.radians(10)), "legs give way a little to pinned feet"
    edges, lowest = avatar.mesh.faces[:, :2].T, []
    for frame in range(0, len(clip.times), 10):
        vertices = avatar.posed(clip.rotations[frame], clip.root[frame]).mesh.vertices
        now, before = (length(np.subtract(*v[edges])) for v in (vertices, avatar.mesh.vertices))
        assert (now - 2 * before).max() < 0.06
        lowest.append(vertices[:, 1].min())
    assert min(lowest) == pytest.approx(0, abs=0.05)
    assert validator_complaints(tmp_path / "a.glb") == []


@pytest.mark.parametrize(
    ("axes", "order", "other_rest", "named"),
    [
        ([[1, 0, 0], [0, 0, -1], [0, 1, 0]], "XYZ", False, True),
        ([[0, -1, 0], [1, 0, 0], [0, 0, 1]], "YZX", False, False),
        ([[1, 0, 0], [0, 1, 0], [0, 0, -1]], "ZXY", False, True),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], "ZYX", True, False),
    ],
    ids=["Z up", "nameless", "left-handed", "scrambled rest"],
)
def test_axes_order_names_and_rest_pose_change_nothing(
    walk, body, tmp_path, axes, order, other_rest, named
):
    capture = read_bvh(walk)
    rests = Rotation.random(len(capture.joints), rng=1).as_matrix()
    rests = rests if other_rest else np.tile(np.eye(3), (len(rests), 1, 1))
    (tmp_path / "a.bvh").write_text(rewritten(capture, np.array(axes, float), order, rests, named))
    (_, wanted), (_, found) = (played(path, body.skeleton) for path in (walk, tmp_path / "a.bvh"))
    # CMU's thumb has no length, so only its name shows it.
    bones = [named or "Thumb" not in name for name in body.skeleton.names]
    assert length(found - wanted)[:, bones].max() < (0.12 if other_rest else 1e-4)
    assert found[-1, 0, 2] > 1.5, "it walks forwards"


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: "Exported by someone\n" + text.lower().replace(" ", "\t"),
        lambda text: re.sub(r"\s*\{", " {", text.replace(".", ",")),
    ],
)
def test_a_file_as_other_programs_save_it_plays_the_same(walk, tmp_path, resaved):
    (tmp_path / "a.bvh").write_bytes(resaved(walk.read_text()).encode())
    assert np.array_equal(read_bvh(tmp_path / "a.bvh").positions, read_bvh(walk).positions)


@pytest.mark.parametrize("name", LIMBS)
def test_a_planted_foot_stays_planted_and_the_knees_keep_their_angles(name, body, shared_data):
    capture = read_bvh(shared_data / "bvh" / f"{name}.bvh")
    clip, _ = retarget(capture, body.skeleton, name)
    assert slides(capture, clip, body.skeleton)[:, 1].max() < 0.01
    assert knee_error(capture, clip, body.skeleton) < 7


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("scale", lambda offset: [1, 1, 1]),
        ("position", lambda offset: offset),
        ("position", lambda offset: [0, 0, 0]),
        ("position", lambda offset: [1e-5, 0, -1e-5]),
    ],
    ids=["scale", "positions that repeat the offset", "zero positions", "nearly zero positions"],
)
def test_further_channels_on_every_joint_change_nothing(kind, values):
    control = read_bvh(CONTROL)
    header, rows = CONTROL.read_text().split("Frame Time: 0.1\n")
    header = header.replace("CHANNELS 3", f"CHANNELS 6 X{kind} Y{kind} Z{kind}")
    table = np.loadtxt(rows.splitlines())
    further = np.ravel([values(joint.offset) for joint in control.joints[1:] if joint.name])
    table = np.insert(table, np.repeat(range(6, table.shape[1], 3), 3), further, axis=1)
    rows = "\n".join(" ".join(map(str, row)) for row in table)
    found = parse_bvh(f"{header}Frame Time: 0.1\n{rows}", "clip")
    assert found.positions == pytest.approx(control.positions, abs=1e-3)


@pytest.mark.parametrize(
    ("edited", "frames"),
    [
        (lambda text: text.replace("Frames: 3", "Frames: 300"), 3),
        (lambda text: text.replace("Frames: 3", "Frames: 2"), 3),
        (lambda text: text[:-20], 2),
    ],
)
def test_the_whole_frames_are_read_whatever_the_header_counts(edited, frames):
    capture = parse_bvh(edited(CONTROL.read_text()), "clip")
    assert len(capture.positions) == frames != capture.stated_frames


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (lambda text: text[:300], "needs a HIERARCHY and a MOTION"),
        (lambda text: text[:20_000], "ends after 1. of 200 frames"),
        (lambda text: text.replace("11.077051", "nan"), "not finite"),
        (lambda text: text.replace("11.077051", ""), "96 numbers are needed, and there are 95"),
        (lambda text: text.replace("Zrotation", "Wrotation", 1), "line 5: CHANNELS"),
        (lambda text: text.replace("}", "", 1), "line"),
    ],
)
def test_a_broken_clip_is_told_why(walk, tmp_path, broken, cause):
    (tmp_path / "a.bvh").write_text(broken(walk.read_text()))
    with pytest.raises(InputError, match=cause):
        read_bvh(tmp_path / "a.bvh")


def test_joints_that_cannot_be_mapped_are_named(walk, body, tmp_path):
    dab = read_bvh(walk.with_name("fair_dab.bvh"))
    assert retarget(dab, body.skeleton, "")[1] == ["RightHandEnd", "LeftHandEnd"]
    (tmp_path / "a.bvh").write_text(
        "HIERARCHY\nROOT Lamp {\nCHANNELS 1 Xrotation\nJOINT Shade { OFFSET 0 1 0 }\n}\n"
        "MOTION\nFrames: 1\nFrame Time: 1\n0"
    )
    with pytest.raises(InputError, match="cannot be mapped: Lamp, Shade"):
        played(tmp_path / "a.bvh", body.skeleton)
