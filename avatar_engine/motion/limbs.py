"""Finding a skeleton's arms and legs, and the three joints that matter in each.

Neither names nor lengths are enough alone. `LeftShoulder` is a clavicle in one rig and an upper
arm in the next, a shin may be longer than its thigh, and twist joints split both. So every choice
of three joints along a limb gets a cost from its names, proportions and bends, and the least wins.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from avatar_engine.geometry.arrays import Floats, Mask, length
from avatar_engine.motion.hierarchy import Hierarchy, side_of
from avatar_engine.motion.rotations import angle_between

_MAX_JOINTS = 20
_STRAIGHT = np.radians(2)
_SHORTEST_BONE = 0.1
_NO_LENGTH = 0.005
"""Joints nearer than this coincide. Like `_SHORTEST_BONE`, it is a fraction of the chain."""


@dataclass(frozen=True)
class Limb:
    chain: list[int]
    """Every joint from the torso to the furthest finger or toe."""
    upper: int
    lower: int
    end: int
    upper_twist: int
    """The joint whose rotation the upper bone takes. It has the twist of all before it."""
    lower_twist: int
    length: float
    cost: float


Pair = tuple[Limb, Limb]


@dataclass(frozen=True)
class LimbKind:
    names: tuple[dict[str, float], dict[str, float], dict[str, float]]
    """What each name is worth at the upper, the lower and the end joint."""
    proportions: tuple[float, float, float]
    """Typical ratios: the lower bone to the upper, the limb to its whole chain, and the upper
    joint's distance from the body's middle to the limb."""


ARM = LimbKind(
    ({"upper arm": 6, "arm": 6, "shoulder": 3}, {"forearm": 6}, {"hand": 6}), (0.92, 0.62, 0.33)
)
LEG = LimbKind(
    ({"thigh": 6, "leg": 3, "hip": 3}, {"shin": 6, "leg": 4}, {"foot": 6}), (1.0, 0.78, 0.13)
)
_SPREADS = np.array([0.2, 0.25, 0.6])
"""How much the logarithms of those ratios differ between rigs."""


def named_pair(tree: Hierarchy, kind: LimbKind) -> Pair | None:
    """Finds a left and a right limb by the names of their knees or elbows."""
    found = []
    for side in (1, -1):
        lowers = [
            joint
            for joint, part in enumerate(tree.parts)
            if part in kind.names[1] and side_of(tree.names[joint]) == side
        ]
        if not lowers:
            return None
        found.append(max(lowers, key=lambda joint: tree.sizes[joint]))
    return fit_pair(tree, found[0], found[1], kind)


def mirrored_branches(tree: Hierarchy) -> list[tuple[int, int]]:
    """Finds long sibling branches of one build, the longest first."""
    alike = [
        (a, b)
        for children in tree.children
        for a, b in combinations([child for child in children if tree.sizes[child] >= 3], 2)
        if min(tree.reach[a], tree.reach[b]) > 0.85 * max(tree.reach[a], tree.reach[b])
        and min(tree.sizes[a], tree.sizes[b]) > 0.6 * max(tree.sizes[a], tree.sizes[b])
    ]
    longest = max((tree.reach[a] for a, _ in alike), default=0)
    alike = [(a, b) for a, b in alike if tree.reach[a] > 0.4 * longest]
    # An upper and a lower body can be alike too, but each has a pair of its own inside.
    forks = {tree.parents[a] for a, _ in alike}
    taken = {joint for fork in forks for joint in tree.path_to(fork)}
    pairs = []
    for pair in sorted(alike, key=lambda pair: abs(tree.reach[pair[0]] - tree.reach[pair[1]])):
        if taken.isdisjoint(pair):
            taken.update(pair)
            pairs.append(pair)
    return sorted(pairs, key=lambda pair: -tree.reach[pair[0]])


def fit_pair(tree: Hierarchy, first: int, second: int, kind: LimbKind) -> Pair | None:
    """Fits the two limbs that pass through these joints, if they have two bones each."""
    fork = tree.fork(first, second)
    if fork in (first, second):
        return None
    chains = [
        (tree.path_to(joint, fork) + tree.longest_chain(joint)[1:])[:_MAX_JOINTS]
        for joint in (first, second)
    ]
    middle = tree.positions[:, [chain[0] for chain in chains]].mean(axis=1)
    one, other = (_Chain(tree, chain, middle) for chain in chains)
    costs = [one.costs(kind), other.costs(kind)]
    if len(chains[0]) == len(chains[1]):
        # A limb that stays straight shows little of its joints, but its twin may show them.
        costs = [(costs[0] + costs[1]) / 2] * 2
    if not all(np.isfinite(each).any() for each in costs):
        return None
    return one.best(costs[0]), other.best(costs[1])


class _Chain:
    """One limb's joints, and every choice of three of them."""

    def __init__(self, tree: Hierarchy, joints: list[int], middle: Floats) -> None:
        self.tree, self.joints, self.points = tree, joints, tree.positions[:, joints]
        self.choices = np.array(list(combinations(range(len(joints)), 3)), int).reshape(-1, 3)
        self.from_middle = np.median(length(self.points - middle[:, None]), axis=0)
        self.along = self.from_middle[0] + np.cumsum([0, *tree.lengths[joints[1:]]])
        self.bones = np.flatnonzero(np.diff(self.along) > _NO_LENGTH * self.along[-1])
        """The indices of the joints at which a bone of some length starts."""
        distances = length(self.points[:, :, None] - self.points[:, None])
        self.spans, self.least_spans = np.quantile(distances, [0.5, 0.05], axis=0)

    def costs(self, kind: LimbKind) -> Floats:
        spans = self.spans[self.choices[:, :2], self.choices[:, 1:]]
        is_possible = spans.min(axis=1) > _SHORTEST_BONE * self.along[-1]
        choices, (upper, lower) = self.choices[is_possible], spans[is_possible].T
        limb = upper + lower
        ratios = np.array(
            [lower / upper, limb / self.along[-1], self.from_middle[choices[:, 0]] / limb]
        )
        costs = ((np.log(ratios.T.clip(0.01) / kind.proportions) / _SPREADS) ** 2).sum(axis=1)
        # A bone is rigid: no joint inside it bends, so its ends never come nearer to each other.
        least_spans = self.least_spans[choices[:, :2], choices[:, 1:]]
        straightness = least_spans / np.diff(self.along[choices])
        costs += (100 * (1 - straightness)).clip(0, 10).sum(axis=1)
        is_end_site = np.array([not self.tree.names[joint] for joint in self.joints])
        costs += (3 * is_end_site + 4 * self._is_past_the_hand())[choices].sum(axis=1)
        # Knees and wrists may stay straight through a clip, but hips and shoulders hardly do.
        costs += self._never_bends()[choices] @ [5, 2, 2]
        for indices, worth in zip(choices.T, kind.names, strict=True):
            named = [worth.get(self.tree.parts[joint] or "", 0) for joint in self.joints]
            costs -= np.take(named, indices)
        all_costs = np.full(len(self.choices), np.inf)
        all_costs[is_possible] = costs
        return all_costs

    def best(self, costs: Floats) -> Limb:
        # Rounding makes joints that coincide tie, and then the first is taken.
        upper, lower, end = self.choices[costs.round(3).argmin()]
        first_of_lower = np.searchsorted(self.bones, lower)
        upper_twist, lower_twist = self.bones[[first_of_lower - 1, first_of_lower]]
        return Limb(
            chain=self.joints,
            upper=self.joints[upper],
            lower=self.joints[lower],
            end=self.joints[end],
            upper_twist=self.joints[upper_twist],
            lower_twist=self.joints[lower_twist],
            length=self.spans[upper, lower] + self.spans[lower, end],
            cost=costs.min(),
        )

    def _never_bends(self) -> Mask:
        """Marks the joints at which the chain stays straight, as it does at a twist joint."""
        directions = self.points[:, self.bones + 1] - self.points[:, self.bones]
        bends = angle_between(directions[:, :-1], directions[:, 1:]).max(axis=0)
        straight = np.zeros(len(self.joints), bool)
        for before, after, bend in zip(self.bones, self.bones[1:], bends, strict=False):
            straight[before + 1 : after + 1] = bend < _STRAIGHT
        return straight

    def _is_past_the_hand(self) -> Mask:
        """Marks the joints beyond one from which fingers or toes fan out."""
        fans = [(self.tree.sizes[self.tree.children[joint]] > 2).sum() > 2 for joint in self.joints]
        return np.cumsum([False, *fans[:-1]]) > 0
