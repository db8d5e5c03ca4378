"""A capture's joints as a tree, with the lengths that the clip shows."""

import numpy as np

from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.motion.bvh import Capture
from avatar_engine.motion.names import part_of

_SAMPLED_FRAMES = 100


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
