"""Reading Biovision motion capture (BVH)."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.geometry.arrays import Floats, length
from models.common.errors import InputError
from models.common.files import MEGABYTE, read_text

MAX_BVH_BYTES = 100 * MEGABYTE
_MAX_JOINTS, _MAX_JOINT_FRAMES = 1000, 10_000_000
_CHANNEL = re.compile(r"[xyz](position|rotation|scale)")


@dataclass
class Joint:
    name: str
    """The joint's name, which is empty for an End Site."""
    parent: int
    offset: Floats = field(default_factory=lambda: np.zeros(3))
    channels: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Capture:
    """A BVH file's motion, in its own axes and units. At rest, no joint is rotated."""

    joints: list[Joint]
    frame_seconds: float
    rotations: Floats
    """The joints' rotations in the world: [frames, joints, 3, 3]."""
    positions: Floats
    """The joints' positions in the world: [frames, joints, 3]."""
    stated_frames: int
    """The count in the file's header, which exporters and editors do not always keep true."""


def read_bvh(path: Path) -> Capture:
    return parse_bvh(read_text(path, MAX_BVH_BYTES), str(path))


def parse_bvh(text: str, source: str) -> Capture:
    lines = [
        (number, words)
        for number, line in enumerate(text.splitlines(), 1)
        if (words := line.strip())
    ]
    keywords = [line[:12].upper() for _, line in lines]
    if "HIERARCHY" not in keywords or "MOTION" not in keywords[keywords.index("HIERARCHY") :]:
        raise InputError(f"{source} is no BVH file: it needs a HIERARCHY and a MOTION.", "bad_bvh")
    start = keywords.index("HIERARCHY")
    end = keywords.index("MOTION", start)
    try:
        joints = _hierarchy(lines[start + 1 : end])
        stated_frames, seconds, values = _motion(lines[end:], joints)
    except _Misread as error:
        raise InputError(f"{source}, line {error.args[0]}: {error.args[1]}.", "bad_bvh") from None
    return Capture(joints, seconds, *_forward_kinematics(joints, values), stated_frames)


class _Misread(Exception):
    """A syntax error, whose arguments are the line's number and what is wrong there."""


def _numbers(line: int, words: list[str], count: int) -> Floats:
    try:
        # Exporters that follow the computer's language write a decimal comma.
        numbers = np.array([word.replace(",", ".") for word in words], float)
    except ValueError:
        raise _Misread(line, "something here is not a number") from None
    if len(numbers) != count:
        raise _Misread(line, f"{count} numbers are needed, and there are {len(numbers)}")
    if not (np.abs(numbers) < 1e12).all():
        raise _Misread(line, "a number is not finite")
    return numbers


def _hierarchy(lines: list[tuple[int, str]]) -> list[Joint]:
    joints: list[Joint] = []
    open_joints = [-1]
    for number, line in lines:
        for part in filter(str.strip, re.split(r"([{}])", line)):
            keyword, *rest = part.split()
            keyword, inside = keyword.upper(), open_joints[-1] >= 0
            if (keyword == "ROOT" and not joints) or (keyword in ("JOINT", "END") and inside):
                name = "" if keyword == "END" else " ".join(rest) or f"joint {len(joints)}"
                joints.append(Joint(name, open_joints[-1]))
            elif keyword == "{" and joints:
                open_joints.append(len(joints) - 1)
            elif keyword == "}" and inside:
                open_joints.pop()
            elif keyword == "OFFSET" and inside:
                joints[open_joints[-1]].offset = _numbers(number, rest, 3)
            elif keyword == "CHANNELS" and inside:
                channels = joints[open_joints[-1]].channels = [word.lower() for word in rest[1:]]
                if rest[:1] != [str(len(channels))] or not all(map(_CHANNEL.fullmatch, channels)):
                    raise _Misread(number, "CHANNELS needs a count and as many, such as Xrotation")
            elif keyword == "ROOT":
                raise _Misread(number, "a second skeleton starts. Export one actor to a file")
            else:
                raise _Misread(number, f"'{part.strip()[:40]}' does not belong here")
            if len(joints) > _MAX_JOINTS:
                raise _Misread(number, f"there are more than {_MAX_JOINTS:,} joints")
    if len(open_joints) > 1 or not joints:
        raise _Misread(lines[-1][0] if lines else 1, "the hierarchy is not complete")
    return joints


def _motion(lines: list[tuple[int, str]], joints: list[Joint]) -> tuple[int, float, Floats]:
    header = " ".join(line for _, line in lines[1:3])
    found = re.fullmatch(r"frames\s*:?\s*(\d{1,12})\s+frame\s*time\s*:?\s*(\S+)", header, re.I)
    if not found:
        raise _Misread(lines[0][0], "'Frames:' and 'Frame Time:' must follow MOTION")
    frames, seconds, rows = int(found[1]), _numbers(lines[2][0], [found[2]], 1)[0], lines[3:]
    if not 1e-4 <= seconds <= 10:
        raise _Misread(lines[2][0], "a frame must last from 0.0001 to 10 seconds")
    if len(rows) * len(joints) > _MAX_JOINT_FRAMES:
        most = math.floor(_MAX_JOINT_FRAMES / len(joints))
        raise _Misread(lines[1][0], f"a clip with this skeleton may have {most:,} frames at most")
    width = sum(len(joint.channels) for joint in joints)
    is_cut = 1 < len(rows) <= frames and len(rows[-1][1].split()) < width
    rows = rows[:-1] if is_cut else rows
    # Whole rows under a wrong count are a whole clip. Half a row means that the rest was lost.
    if not rows or (is_cut and len(rows) < frames - 1):
        raise _Misread(lines[-1][0], f"the file ends after {len(rows):,} of {frames:,} frames")
    values = np.stack([_numbers(number, row.split(), width) for number, row in rows])
    return frames, float(seconds), values


def _forward_kinematics(joints: list[Joint], values: Floats) -> tuple[Floats, Floats]:
    """Returns world rotations and positions. Scale channels are passed over."""
    rotations = np.empty((len(values), len(joints), 3, 3))
    positions = np.empty((len(values), len(joints), 3))
    columns = iter(values.T)
    for number, joint in enumerate(joints):
        channels = list(zip(joint.channels, columns, strict=False))
        rotation, position = np.eye(3), _translation(joint, dict(channels), len(values))
        for channel, column in channels:
            if channel.endswith("rotation"):
                about_axis = Rotation.from_euler(channel[0], column[:, None], degrees=True)
                rotation = rotation @ about_axis.as_matrix()
        if joint.parent >= 0:
            above = rotations[:, joint.parent]
            rotation = above @ rotation
            position = positions[:, joint.parent] + np.einsum("fij,fj->fi", above, position)
        rotations[:, number], positions[:, number] = rotation, position
    return rotations, positions


def _translation(joint: Joint, channels: dict[str, Floats], frames: int) -> Floats:
    """Returns where a joint is in its parent's axes: [frames, 3].

    Most exporters write position channels that replace the OFFSET. Others write what to add to
    it, which is mostly zero, so channels that never come near the OFFSET's length are added.
    """
    moved = [axis for axis in range(3) if f"{'xyz'[axis]}position" in channels]
    translation = np.tile(joint.offset, (frames, 1))
    if moved:
        given = np.stack([channels[f"{'xyz'[axis]}position"] for axis in moved], axis=1)
        is_added = length(given).max() < length(joint.offset[moved]) / 2
        translation[:, moved] = given + is_added * joint.offset[moved]
    return translation
