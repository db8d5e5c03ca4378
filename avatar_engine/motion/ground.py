"""Placing the avatar's hips, so that it keeps to the floor and a planted foot stays planted.

Legs of other proportions take other strides from the same rotations. The hips take up that
difference, which changes no joint's angle. Only when both feet are down and disagree do the legs
give way, by two-bone inverse kinematics.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import find_objects, gaussian_filter1d, label, maximum_filter1d, minimum_filter1d

from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.geometry.arrays import FORWARD, UP, Floats, Mask, dot, length, reject, unit
from avatar_engine.motion.actor import Actor
from avatar_engine.motion.rotations import about, rotate, swing

_PLANTED_SPEED = 0.25
"""A foot slower than this many metres a second, at the avatar's size, is planted."""
_GLIDE = 0.08
"""A foot that creeps further than this many metres is meant to move."""
_ON_FLOOR = 0.04
"""A planted foot that is higher than this many metres stands on something else."""
_HIGHEST_SOLE = 0.15
"""Feet that never come this near to the body's lowest point, as in a handstand, have no floor."""
_SMOOTHING_SECONDS, _SHORTEST_SECONDS = 0.03, 0.1
_MAX_KNEE_CHANGE = np.radians(6)
_FLESH = {"Hips": 0.1, "Spine2": 0.08, "Head": 0.1} | {
    side + bone: radius
    for side in SIDES
    for bone, radius in {"UpLeg": 0.08, "Leg": 0.05, "Arm": 0.06}.items()
}
"""How near to the floor these joints are, in metres, when the body lies or kneels on them."""


@dataclass(frozen=True, eq=False)
class _Contact:
    """One foot's contact with the ground, frame by frame."""

    planted: Mask
    on_floor: Mask
    """Whether it is planted on the floor itself, and not on a step or in the air."""
    slips: Floats
    """How far the avatar's foot has moved along the floor since the frame before, while planted."""


def pin_feet(actor: Actor, skeleton: Skeleton, rotations: Floats) -> tuple[Floats, Floats]:
    """Returns the rotations with the feet pinned, and the path of the hips from the origin."""
    feet = [[skeleton.names.index(side + bone) for bone in ("Foot", "ToeBase")] for side in SIDES]
    root, wanted = _scaled_paths(actor, skeleton, rotations, feet)
    joints, seconds = skeleton.posed_joints(rotations, root), actor.frame_seconds
    soles = (joints[:, feet, 1] - skeleton.joints[feet, 1]).min(axis=2)
    fleshy = [skeleton.names.index(bone) for bone in _FLESH]
    lowest = np.hstack([soles, joints[:, fleshy, 1] - list(_FLESH.values())]).min(axis=1)
    # Hands show the floor under a handstand. They may dip below it, as arms differ in length.
    hands = joints[:, [skeleton.names.index(f"{side}Hand") for side in SIDES], 1].min(axis=1)
    floor = np.quantile(np.minimum(lowest, hands), 0.1)
    heights = (wanted[..., 1] - np.quantile(wanted[..., 1].min(axis=1), 0.1, axis=0)).min(axis=2)
    heights[soles - floor > _HIGHEST_SOLE] = np.inf
    contacts = [_contact(wanted[:, n], joints[:, feet[n]], heights[:, n], seconds) for n in (0, 1)]

    planted_feet = np.sum([contact.planted for contact in contacts], axis=0)
    mean_slip = (contacts[0].slips + contacts[1].slips) / np.maximum(planted_feet, 1)[:, None]
    level = _bridged(lowest, contacts[0].on_floor | contacts[1].on_floor, floor)
    level = _smoothed(np.minimum(level, lowest), seconds)
    for side, contact, sole in zip(SIDES, contacts, soles.T, strict=True):
        offsets = np.zeros_like(root)
        for run in _runs(contact.planted):
            drift = (contact.slips[run] - mean_slip[run]).cumsum(axis=0)
            offsets[run] = drift.mean(axis=0) - drift
        offsets = np.stack([_bridged(axis, contact.planted, 0) for axis in offsets.T], axis=1)
        offsets[:, 1] = _smoothed(contact.on_floor * (level - sole), seconds)
        _move_ankle(skeleton, rotations, side, offsets, seconds)
    return rotations, root - mean_slip.cumsum(axis=0) - level[:, None] * UP


def _scaled_paths(
    actor: Actor, skeleton: Skeleton, rotations: Floats, feet: list[list[int]]
) -> tuple[Floats, Floats]:
    """Returns the actor's hips, and ankles and balls [frames, 2, 2, 3], at the avatar's size."""
    thighs = np.mean([skeleton.joint(f"{side}UpLeg") for side in SIDES], axis=0)
    root = rotations[:, 0] @ (skeleton.joints[0] - thighs)
    if not actor.legs:
        return root, rotate(rotations[:, feet], skeleton.joints[feet] - thighs)
    scale = length(skeleton.joint("LeftUpLeg") - skeleton.joint("LeftFoot"))
    scale /= np.mean([leg.length for leg in actor.legs])
    hips = actor.hips(actor.positions)
    their_feet = [[leg.end, actor.toes[leg.end] or leg.end] for leg in actor.legs]
    return root + scale * (hips - hips[0]), scale * actor.positions[:, their_feet]


def _contact(wanted: Floats, posed: Floats, heights: Floats, seconds: float) -> _Contact:
    """Compares one foot's ankle and ball [frames, 2, 3] on the actor and on the avatar."""
    speeds = length(_steps(_smoothed(wanted, seconds))) / seconds
    speeds[0] = speeds[min(1, len(speeds) - 1)]
    planted = speeds.min(axis=1) < _PLANTED_SPEED
    # Contacts that are too short to be steps are dropped, and gaps that short are closed.
    window = int(_SHORTEST_SECONDS / seconds / 2) * 2 + 1
    for spread in (minimum_filter1d, maximum_filter1d, maximum_filter1d, minimum_filter1d):
        planted = spread(planted, window, mode="nearest")
    # A foot rolls from the heel to the ball, and pivots on whichever is stiller.
    weights = 1 / (speeds + _PLANTED_SPEED / 10) ** 2
    weights /= weights.sum(axis=1, keepdims=True)
    theirs, ours = ((weights[..., None] * _steps(foot)).sum(axis=1) for foot in (wanted, posed))
    slips, on_floor = np.zeros_like(ours), np.zeros_like(planted)
    for run in _runs(planted):
        glides = length(theirs[run].cumsum(axis=0)).max() > _GLIDE
        slips[run] = reject(ours[run] - glides * theirs[run], UP)
        on_floor[run] = (heights[run] if glides else np.median(heights[run])) < _ON_FLOOR
    return _Contact(planted, on_floor, slips)


def _move_ankle(
    skeleton: Skeleton, rotations: Floats, side: str, offsets: Floats, seconds: float
) -> None:
    """Rotates a thigh and a shin, in place, to move the ankle. The foot keeps its rotation."""
    hip, knee, ankle = (skeleton.names.index(side + bone) for bone in ("UpLeg", "Leg", "Foot"))
    rest_thigh, rest_shin = np.diff(skeleton.joints[[hip, knee, ankle]], axis=0)
    thigh, shin = rotations[:, hip] @ rest_thigh, rotations[:, knee] @ rest_shin
    target = thigh + shin + offsets
    hinge = rotations[:, hip] @ unit(np.cross(FORWARD, rest_thigh))
    # The law of cosines, in the plane that the knee bends in.
    flexion = np.arctan2(dot(np.cross(thigh, shin), hinge), dot(thigh, shin))
    stretch = dot(target, target) - dot(thigh + shin, thigh + shin)
    cosine = np.cos(flexion) + stretch / (2 * length(rest_thigh) * length(rest_shin))
    change = np.arccos(cosine.clip(-1, 1)) - np.abs(flexion)
    # Near a straight knee, a millimetre costs degrees. The actor's pose then counts for more.
    change = change.clip(-flexion.clip(0, _MAX_KNEE_CHANGE), _MAX_KNEE_CHANGE)
    bend = about(hinge, _smoothed(change, seconds))
    aim = swing(thigh + rotate(bend, shin), target)
    rotations[:, hip], rotations[:, knee] = aim @ rotations[:, hip], aim @ bend @ rotations[:, knee]


def _steps(path: Floats) -> Floats:
    return np.diff(path, axis=0, prepend=path[:1])


def _runs(mask: Mask) -> list[slice]:
    return [run for (run,) in find_objects(label(mask)[0])]


def _smoothed(values: Floats, seconds: float) -> Floats:
    return gaussian_filter1d(values, _SMOOTHING_SECONDS / seconds, axis=0, mode="nearest")


def _bridged(values: Floats, known: Mask, otherwise: float) -> Floats:
    """Keeps the known values, and passes evenly from one to the next between them."""
    frames = np.arange(len(values))
    if not known.any():
        return np.full(len(values), otherwise)
    return np.interp(frames, frames[known], values[known])
