"""Telling which joint is which from a skeleton's shape, since names differ and even mislead:
`LeftShoulder` is a collarbone in one file and an upper arm in the next."""

import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.motion.bvh import Capture
from models.tags.errors import InputError

_HELPER = re.compile(r"twist|roll", re.I)
_ALIKE = 0.85
_LEAST_LIMB = 0.25
"""Of the way from the root to the furthest joint."""


@dataclass(frozen=True)
class Limb:
    collar: int | None
    upper: int
    lower: int
    end: int
    tip: int | None
    """The toes, or the middle of the hand."""


@dataclass(frozen=True)
class Anatomy:
    """Pairs are in the file's order, which says nothing of left and right."""

    spine: list[int]
    """From the hips to the joint that carries the arms."""
    neck: list[int]
    """Up to the head."""
    legs: tuple[Limb, Limb]
    arms: tuple[Limb, Limb]


class _Tree:
    def __init__(self, capture: Capture) -> None:
        self.names = [joint.name for joint in capture.joints]
        self.parents = [joint.parent for joint in capture.joints]
        self._places = capture.places[:: max(1, len(capture.places) // 50)]
        self.children: list[list[int]] = [[] for _ in self.parents]
        self.reach, self.sizes = np.zeros(len(self.parents)), np.ones(len(self.parents), int)
        for joint, parent in reversed(list(enumerate(self.parents))[1:]):
            self.children[parent].insert(0, joint)
            self.sizes[parent] += self.sizes[joint]
            self.reach[parent] = max(
                self.reach[parent], self.reach[joint] + self.apart(joint, parent)
            )

    def apart(self, first: int, second: int) -> float:
        return float(np.median(length(self._places[:, first] - self._places[:, second])))

    def chain(self, start: int) -> list[int]:
        """The longest way to a leaf."""
        chain = [start]
        while children := self.children[chain[-1]]:
            chain.append(max(children, key=lambda c: self.reach[c] + self.apart(c, chain[-1])))
        return chain

    def lineage(self, joint: int) -> list[int]:
        line = [joint]
        while self.parents[line[-1]] >= 0:
            line.append(self.parents[line[-1]])
        return line[::-1]

    def twins(self) -> list[tuple[int, int]]:
        """Long sibling branches of one build, the longest first."""
        pairs = [
            (a, b)
            for children in self.children
            for a, b in combinations(children, 2)
            if min(self.reach[[a, b]]) > _ALIKE * max(self.reach[[a, b]])
            and min(self.sizes[[a, b]]) > 0.6 * max(self.sizes[[a, b]])
        ]
        longest = max((self.reach[a] for a, _ in pairs), default=0)
        pairs = [pair for pair in pairs if self.reach[pair[0]] > 2 * _LEAST_LIMB * longest * _ALIKE]
        return sorted(pairs, key=lambda pair: abs(self.reach[pair[0]] - self.reach[pair[1]]))


def find_anatomy(capture: Capture) -> Anatomy:
    tree = _Tree(capture)
    pairs: list[tuple[int, int]] = []
    for pair in tree.twins():
        if not any(tree.parents[pair[0]] == tree.parents[taken[0]] for taken in pairs):
            pairs.append(pair)
    pairs = sorted(pairs, key=lambda pair: -tree.reach[pair[0]])[:2]
    if len(pairs) < 2:
        raise _not_a_person(tree)
    legs, arms = sorted(pairs, key=lambda pair: len(tree.lineage(pair[0])))
    to_hips, to_chest = (tree.lineage(tree.parents[pair[0]]) for pair in (legs, arms))
    spine = [to_hips[-1], *(joint for joint in to_chest if joint not in to_hips)]
    others = [joint for joint in tree.children[spine[-1]] if joint not in arms]
    neck = tree.chain(max(others, key=tree.reach.__getitem__)) if others else []
    return Anatomy(
        spine,
        _up_to_head(tree, neck),
        (_limb(tree, legs[0]), _limb(tree, legs[1])),
        (_limb(tree, arms[0]), _limb(tree, arms[1])),
    )


def _up_to_head(tree: _Tree, chain: list[int]) -> list[int]:
    named = [joint for joint in chain if tree.names[joint]]
    for count, joint in enumerate(named, 1):
        if "head" in tree.names[joint].casefold():
            return named[:count]
    return named[:3]


def _limb(tree: _Tree, start: int) -> Limb:
    chain = [joint for joint in tree.chain(start) if not _HELPER.search(tree.names[joint])]
    bones: Floats = np.array([*map(tree.apart, chain, chain[1:]), 0])
    upper = int(bones.argmax())
    # The longest bone is one of a limb's two. The other is the neighbour that is nearly as long.
    if upper and bones[upper - 1] > max(bones[upper + 1], _ALIKE * bones[upper]):
        upper -= 1
    if upper + 2 >= len(chain) or not bones[upper + 1]:
        raise _not_a_person(tree)
    end = chain[upper + 2]
    tips = [joint for joint in chain[upper + 3 :] if tree.apart(joint, end) > bones[upper] / 5]
    collar = chain[upper - 1] if upper else None
    return Limb(collar, chain[upper], chain[upper + 1], end, tips[0] if tips else None)


def _not_a_person(tree: _Tree) -> InputError:
    names = ", ".join(filter(None, tree.names))[:2000]
    return InputError(
        f"The clip's skeleton has no pair of legs and pair of arms, so these joints cannot be "
        f"mapped: {names}.",
        "bad_bvh",
    )
