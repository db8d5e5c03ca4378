"""A capture's joints as a tree: what their names say, and the lengths that the clip shows."""

import re

import numpy as np

from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.motion.bvh import Capture

FINGERS = ("Thumb", "Index", "Middle", "Ring", "Pinky")

_PART_WORDS = {
    "shoulder": "shoulder",
    "upper arm": "(up|upper) ?arm|arm ?upper|humerus|shldr",
    "forearm": "(fore|lo|low|lower) ?arm|arm ?lower|elbow|radius",
    "arm": "arm",
    "hand": "hand|wrist",
    "thigh": "(up|upper) ?leg|leg ?upper|thigh|femur",
    "shin": "(lo|low|lower) ?leg|leg ?lower|shin|calf|knee|tibia",
    "leg": "leg",
    "foot": "foot|ankle",
    "hip": "hips?|pelvis",
    "spine": "spine",
    "neck": "neck",
    "head": "head",
}
_PARTS = {
    part: re.compile(rf"\b(left|right|l|r)?({words})(left|right|l|r)?\b(?P<second> 0*2\b)?")
    for part, words in _PART_WORDS.items()
}
_FINGER_WORDS = ("thumb", "index", r"middle|\b[lr]?mid\b", r"ring\b", "pink|little|small")
_HELPER = re.compile(r"twist|roll|finger|\b(ik|mch|pole|target|end|nub|tip|top)\b")
_SIDED = "|".join(_PART_WORDS.values())

_SAMPLED_FRAMES = 100


def part_of(name: str) -> str | None:
    """Returns the part of the body that starts at a joint, such as "forearm" for `lElbow`.

    "shoulder", "hip" and "leg" are only the word, since rigs mean different bones by them. Twist
    joints, the second half of a split bone and MakeHuman's `__` connectors start no part.
    """
    words = _words(name)
    if name.startswith("__") or _HELPER.search(words) or finger_of(name):
        return None
    for part, pattern in _PARTS.items():
        if found := pattern.search(words):
            return None if found["second"] and part != "shoulder" else part
    return None


def finger_of(name: str) -> str | None:
    """Returns one of FINGERS, if the name has it."""
    words = _words(name)
    named = zip(FINGERS, _FINGER_WORDS, strict=True)
    return next((finger for finger, pattern in named if re.search(pattern, words)), None)


def side_of(name: str) -> int:
    """Returns 1 for the left, -1 for the right, and 0 if the name does not say."""
    left, right = (
        bool(re.search(rf"{side}|\b{side[0]}({_SIDED})?\b", _words(name)))
        for side in ("left", "right")
    )
    return left - right


def _words(name: str) -> str:
    """Spells `mixamorig:LeftUpLeg` as "left up leg", and `upperarm01.L` as "upperarm 01 l"."""
    bare = name.rpartition(":")[2][-100:]
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", bare)).lower()


class Hierarchy:
    def __init__(self, capture: Capture) -> None:
        self.names = [joint.name for joint in capture.joints]
        self.parts = [part_of(name) for name in self.names]
        self.parents = [joint.parent for joint in capture.joints]
        self.positions = capture.positions[:: max(1, len(capture.positions) // _SAMPLED_FRAMES)]
        self.lengths: Floats = np.median(
            length(self.positions - self.positions[:, [0, *self.parents[1:]]]), axis=0
        )
        """How far each joint is from its parent."""
        self.children: list[list[int]] = [[] for _ in self.parents]
        self.reach = np.zeros(len(self.parents))
        """How far it is from each joint to its furthest leaf, along the bones."""
        self.sizes = np.ones(len(self.parents), int)
        """How many joints each one's branch has."""
        for joint, parent in reversed(list(enumerate(self.parents))[1:]):
            self.children[parent].insert(0, joint)
            self.sizes[parent] += self.sizes[joint]
            self.reach[parent] = max(self.reach[parent], self.extent(joint))

    def distance(self, first: int, second: int) -> float:
        return float(np.median(length(self.positions[:, first] - self.positions[:, second])))

    def extent(self, joint: int) -> float:
        """Returns the joint's reach, measured from its parent."""
        return float(self.lengths[joint] + self.reach[joint])

    def branch(self, joint: int) -> range:
        """Returns a joint and all below it, which a BVH file lists in one run."""
        return range(joint, joint + self.sizes[joint])

    def longest_chain(self, start: int) -> list[int]:
        chain = [start]
        while children := self.children[chain[-1]]:
            chain.append(max(children, key=self.extent))
        return chain

    def path_to(self, joint: int, below: int = -1) -> list[int]:
        """Returns the joints that lead down to `joint`, without `below` and its ancestors."""
        line = []
        while joint >= 0 and below not in self.branch(joint):
            line.append(joint)
            joint = self.parents[joint]
        return line[::-1]

    def fork(self, first: int, second: int) -> int:
        """Returns the lowest joint that both hang from."""
        return next(joint for joint in self.path_to(first)[::-1] if second in self.branch(joint))
