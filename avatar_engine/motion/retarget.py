"""From a capture's skeleton to an avatar's.

A bone takes its joint's turn in the world, after one fixed turn that lines the two up. Limbs are
lined up by their direction and their hinge, so the two rest poses need not agree.
"""

import re

import numpy as np
from scipy.spatial.transform import Rotation

from avatar_engine.body.bones import SIDES, Skeleton
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, across, dot, length, unit
from avatar_engine.motion.anatomy import Limb, find_anatomy
from avatar_engine.motion.bvh import Capture
from avatar_engine.motion.clip import Clip

_REST_IS_UPRIGHT = np.radians(50)
"""A joint's rest is trusted unless the whole clip keeps this far from it."""
_LEAST_BEND = 0.1
_PLANTED_SHARE = 0.3
_SIDE_WORDS = [
    re.compile(
        rf"(?i:{word})|(?<![A-Za-z]){word[0]}(?![a-z])|^[{word[0]}{word[0].lower()}](?=[A-Z_])|[._]{word[0].lower()}$"
    )
    for word in SIDES
]


def retarget(capture: Capture, skeleton: Skeleton, name: str) -> tuple[Clip, list[str]]:
    """→ the clip, and the joints that no bone follows"""
    actor = _Actor(capture)
    spine, neck = actor.anatomy.spine, actor.anatomy.neck
    torso = _frame(skeleton.joint("Neck") - skeleton.joint("Hips"), LEFT)
    steps = np.rint(np.linspace(0, len(spine) - 1, 4) + 0.2).astype(int)
    upright = dict(zip(("Hips", "Spine", "Spine1", "Spine2"), np.take(spine, steps), strict=True))
    upright |= {"Neck": neck[0], "Head": neck[-1]} if neck else {}
    turns: dict[str, Floats] = {}
    for side, leg, arm in zip(SIDES, actor.legs, actor.arms, strict=True):
        upright |= {} if arm.collar is None else {f"{side}Shoulder": arm.collar}
        turns |= _limb_turns(actor, arm, skeleton, side, ("Arm", "ForeArm", "Hand"), FORWARD)
        turns |= _limb_turns(actor, leg, skeleton, side, ("UpLeg", "Leg", "Foot"), -FORWARD)
        if leg.tip is not None:
            turns[f"{side}Foot"] = actor.turns[:, leg.end] @ actor.flat_foot(leg)
            if capture.joints[leg.tip].name:
                turns[f"{side}ToeBase"] = actor.like_parent(leg.tip, leg.end, turns[f"{side}Foot"])
    for bone, joint in upright.items():
        turns[bone] = actor.turns[:, joint] @ actor.torso_in(joint) @ torso.T
    by_bone: list[Floats] = []
    for bone, parent in zip(skeleton.names, skeleton.parents, strict=True):
        by_bone.append(turns[bone] if bone in turns else by_bone[parent])
    all_turns = np.stack(by_bone, axis=1)
    times = np.arange(len(all_turns)) * capture.frame_seconds
    clip = Clip(name, times, all_turns, _root_path(actor, skeleton, all_turns))
    followed = {*upright.values(), *(leg.tip for leg in actor.legs)}
    followed |= {
        j for limb in (*actor.legs, *actor.arms) for j in (limb.upper, limb.lower, limb.end)
    }
    joints = enumerate(capture.joints)
    return clip, [joint.name for number, joint in joints if joint.name and number not in followed]


class _Actor:
    """The capture with Y up, facing +Z at first, and with its left and right told apart."""

    def __init__(self, capture: Capture) -> None:
        self.anatomy = anatomy = find_anatomy(capture)
        self.turns, self.places = capture.turns, capture.places
        rise = unit(self._between(anatomy.arms) - self._between(anatomy.legs, "end")).mean(axis=0)
        axis = np.abs(rise).argmax()
        up = np.eye(3)[axis] * np.sign(rise[axis])
        self.legs, self.arms = anatomy.legs, anatomy.arms
        if dot(self._span(self.legs), self._span(self.arms)).mean() < 0:
            self.arms = self.arms[::-1]
        seems_left = self._first_is_left()
        first_name = capture.joints[self.legs[0].upper].name
        says_left, says_right = (bool(words.search(first_name)) for words in _SIDE_WORDS)
        is_left = says_left if says_left != says_right else seems_left >= 0
        if not is_left:
            self.legs, self.arms = self.legs[::-1], self.arms[::-1]
        left = unit(across(self._span(self.legs)[0], up))
        # Names that contradict the feet mean left-handed axes.
        mirror = -1 if seems_left and is_left != (seems_left > 0) else 1
        world = np.stack([left, up, mirror * np.cross(left, up)])
        self.places, self.turns = self.places @ world.T, world @ self.turns @ world.T
        self._torso = _frame(
            self._between(self.arms) - self._between(self.legs), self._span(self.legs)
        )
        rest = np.zeros((len(capture.joints), 3))
        for number, joint in list(enumerate(capture.joints))[1:]:
            rest[number] = rest[joint.parent] + world @ joint.offset
        hips, shoulders = (rest[[limb.upper for limb in pair]] for pair in (self.legs, self.arms))
        self._rest_torso = _frame(shoulders.mean(axis=0) - hips.mean(axis=0), hips[0] - hips[1])

    @property
    def hips(self) -> Floats:
        return self._between(self.legs)

    def bone(self, start: int, end: int) -> Floats:
        return self.places[:, end] - self.places[:, start]

    def within(self, joint: int, vectors: Floats) -> Floats:
        """World vectors [frames, 3] in a joint's own axes."""
        return np.einsum("fji,fj->fi", self.turns[:, joint], vectors)

    def torso_in(self, joint: int) -> Floats:
        """The torso's frame in a joint's own axes, when that joint is at ease."""
        return _at_ease(self.turns[:, joint].swapaxes(1, 2) @ self._torso, self._rest_torso)

    def like_parent(self, joint: int, parent: int, parent_turns: Floats) -> Floats:
        """For a bone that lies at rest as it does on the actor, given its parent's."""
        own, above = self.turns[:, joint], self.turns[:, parent]
        at_ease = _at_ease(own.swapaxes(1, 2) @ above, np.eye(3))
        return own @ at_ease @ above[0].T @ parent_turns[0]

    def hinge(self, limb: Limb, joint: int, bends: Floats) -> Floats:
        """The axis that a knee or an elbow turns about, in the axes of one of its two bones."""
        upper, lower = self.bone(limb.upper, limb.lower), self.bone(limb.lower, limb.end)
        seen = self.within(joint, np.cross(unit(upper), unit(lower)))
        seen = seen[length(seen) > _LEAST_BEND]
        if len(seen):
            return unit(seen.sum(axis=0))
        # A limb that never bends would bend the usual way.
        way = self._torso @ _frame(UP, LEFT).T @ bends
        return unit(self.within(joint, np.cross(upper, way)).sum(axis=0))

    def flat_foot(self, leg: Limb) -> Floats:
        """The world's axes in a foot's own, when it stands flat and points ahead."""
        assert leg.tip is not None
        heights = self.places[:, [leg.end, leg.tip], 1].sum(axis=1)
        planted = heights <= np.quantile(heights, _PLANTED_SHARE)
        up = unit(self.turns[planted, leg.end, 1].mean(axis=0))
        ahead = self.within(leg.end, self.bone(leg.end, leg.tip)).mean(axis=0)
        return _frame(up, ahead) @ _frame(UP, FORWARD).T

    def _between(self, pair: tuple[Limb, Limb], joint: str = "upper") -> Floats:
        return self.places[:, [getattr(limb, joint) for limb in pair]].mean(axis=1)

    def _span(self, pair: tuple[Limb, Limb]) -> Floats:
        return self.bone(pair[1].upper, pair[0].upper)

    def _first_is_left(self) -> float:
        """Positive if so, by the way that toes point and knees bend; 0 if nothing tells."""
        ahead = np.zeros_like(self.hips)
        for leg in self.legs:
            shin = unit(self.bone(leg.lower, leg.end))
            ahead += unit(self.bone(leg.upper, leg.lower)) - shin
            ahead += 0 if leg.tip is None else across(unit(self.bone(leg.end, leg.tip)), shin)
        left = np.cross(unit(self._between(self.arms) - self.hips), ahead)
        evidence = float(dot(left, unit(self._span(self.legs))).mean())
        return evidence if abs(evidence) > _LEAST_BEND else 0


def _frame(first: Floats, second: Floats) -> Floats:
    """Axes, as columns: along `first`, towards `second`, and across both."""
    first = unit(first)
    second = unit(across(second, first))
    return np.stack([first, second, np.cross(first, second)], axis=-1)


def _at_ease(seen: Floats, rest: Floats) -> Floats:
    usual = Rotation.from_matrix(seen).mean().as_matrix()
    return rest if np.trace(usual.T @ rest) > 1 + 2 * np.cos(_REST_IS_UPRIGHT) else usual


def _limb_turns(
    actor: _Actor, limb: Limb, skeleton: Skeleton, side: str, bones: tuple[str, ...], bends: Floats
) -> dict[str, Floats]:
    names, joints = [side + bone for bone in bones], (limb.upper, limb.lower, limb.end)
    turns = {}
    for at in (0, 1):
        direction = actor.within(joints[at], actor.bone(*joints[at : at + 2])).mean(axis=0)
        own = skeleton.joint(names[at + 1]) - skeleton.joint(names[at])
        source = _frame(direction, actor.hinge(limb, joints[at], bends))
        turns[names[at]] = actor.turns[:, joints[at]] @ source @ _frame(own, np.cross(own, bends)).T
    return turns | {names[2]: actor.like_parent(limb.end, limb.lower, turns[names[1]])}


def _root_path(actor: _Actor, skeleton: Skeleton, turns: Floats) -> Floats:
    """Strides scaled to the avatar's legs, from the origin, with its feet on the ground."""
    leg = actor.legs[0]
    stride = np.median(
        length(actor.bone(leg.upper, leg.lower)) + length(actor.bone(leg.lower, leg.end))
    )
    scale = length(skeleton.joint("LeftUpLeg") - skeleton.joint("LeftFoot")) / stride
    hips = (skeleton.joint("LeftUpLeg") + skeleton.joint("RightUpLeg")) / 2
    root = scale * (actor.hips - actor.hips[0]) + turns[:, 0] @ (skeleton.joints[0] - hips)
    return root - np.quantile(skeleton.lowest_foot(turns, root), 0.1) * UP
