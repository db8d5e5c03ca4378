"""Finding a capture's fingers, and posing the avatar's hands by them."""

from itertools import combinations

import numpy as np

from avatar_engine.body.body import Skeleton
from avatar_engine.geometry.arrays import Floats, dot
from avatar_engine.motion.actor import Actor
from avatar_engine.motion.hierarchy import FINGERS, Hierarchy, finger_of
from avatar_engine.motion.limbs import Limb
from avatar_engine.motion.rotations import basis, rotate, swing

Fingers = dict[str, list[int]]
"""Maps the avatar's name for a finger to its joints from the knuckle on, with any End Site."""

_KNUCKLE = 0.35
"""A metacarpal starts before this fraction of the way from the wrist to the fingertip."""
_NO_LENGTH = 0.005
"""Joints that are nearer than this fraction of the arm's length are taken to coincide."""


def find_fingers(tree: Hierarchy, arm: Limb) -> Fingers:
    """Tells fingers apart by their names or, where they are only numbered, by where they lie."""
    leaves = [joint for joint in tree.branch(arm.end)[1:] if not tree.children[joint]]
    chains = [tree.path_to(leaf, arm.end) for leaf in leaves]
    chains.sort(key=lambda chain: -tree.lengths[chain].sum())
    named: Fingers = {}
    for chain in chains:
        if finger := next(filter(None, (finger_of(tree.names[j]) for j in chain[::-1])), None):
            named.setdefault(finger, chain)
    # Some rigs name the thumb alone, and call the rest fingers.
    numbered = [
        chain
        for chain in chains
        if chain not in named.values()
        and any("finger" in tree.names[joint].lower() for joint in chain)
    ]
    if not named and not numbered:
        numbered = [
            chain
            for chain in chains
            if tree.names[chain[0]] and 0.05 < tree.lengths[chain].sum() / arm.length < 0.6
        ]
    if set(named) <= {"Thumb"}:
        named = _by_position(tree, arm, numbered[: 5 - len(named)], named.get("Thumb"))
    return {finger: _phalanges(tree, arm, chain, finger) for finger, chain in named.items()}


def _by_position(
    tree: Hierarchy, arm: Limb, chains: list[list[int]], thumb: list[int] | None
) -> Fingers:
    """Names fingers by position: the thumb is the shortest, and the others lie in order from it."""
    if thumb is None and len(chains) > 1:
        *chains, thumb = chains
    if thumb and len(chains) > 1:
        knuckles = [_phalanges(tree, arm, chain, "Index")[0] for chain in chains]
        outer = max(combinations(knuckles, 2), key=lambda pair: tree.distance(*pair))
        thumb_base = _phalanges(tree, arm, thumb, "Thumb")[0]
        first, last, base = (tree.positions[:, joint] for joint in (*outer, thumb_base))
        index_knuckle = outer[int(dot(base - (first + last) / 2, last - first).mean() > 0)]
        order = np.argsort([tree.distance(index_knuckle, knuckle) for knuckle in knuckles])
        chains = [chains[number] for number in order]
    return dict(zip(FINGERS[1:], chains, strict=False)) | ({"Thumb": thumb} if thumb else {})


def _phalanges(tree: Hierarchy, arm: Limb, chain: list[int], finger: str) -> list[int]:
    """Leaves out the palm's joints, and any that only connect two others."""
    along = np.cumsum(tree.lengths[chain])
    least = _NO_LENGTH * arm.length if finger == "Thumb" else _KNUCKLE * along[-1]
    kept = [
        joint
        for joint, distance in zip(chain, along, strict=True)
        if distance >= least
        and len(tree.children[joint]) < 2
        and not tree.names[joint].startswith("__")
    ]
    return kept if kept and tree.names[kept[0]] else chain[-2:]


def hand_rotations(
    actor: Actor, arm: Limb, fingers: Fingers, skeleton: Skeleton, side: str, forearm: Floats
) -> dict[str, Floats]:
    """Returns the world rotations of a hand and its fingers, by bone.

    Two knuckles and the wrist give the plane of the palm, so such a hand can be matched bone by
    bone, whatever its rest pose. A simpler hand only passes on how its joints rotate.
    """
    hand, spread = f"{side}Hand", [finger for finger in FINGERS[1:] if finger in fingers]
    palm = _palm(actor.tree, arm)
    has_plane = len(spread) > 1
    if has_plane:
        outer = (spread[0], spread[-1])
        first, last = (actor.bone(arm.end, fingers[finger][0]) for finger in outer)
        own_first, own_last = (skeleton.joint(f"{hand}{f}1") - skeleton.joint(hand) for f in outer)
        own = basis(own_first + own_last, own_first - own_last)
        rotations: dict[str, Floats] = {hand: basis(first + last, first - last) @ own.T}
    else:
        rotations = {hand: actor.follow_parent(palm, arm.lower_twist, forearm)}
    for finger, joints in fingers.items():
        above, rotation = palm, rotations[hand]
        rest = np.diff([skeleton.joint(f"{hand}{finger}{n}") for n in (1, 2, 3)], axis=0)
        for index, joint in enumerate(joints[:3]):
            tip = joints[min(index + 1, len(joints) - 1)]
            if has_plane and actor.tree.distance(joint, tip) > _NO_LENGTH * arm.length:
                # No joint marks the avatar's fingertip, so its last phalanx continues the second.
                direction = rotate(rotation, rest[min(index, 1)])
                rotation = swing(direction, actor.bone(joint, tip)) @ rotation
            elif actor.tree.names[joint]:
                rotation = actor.follow_parent(joint, above, rotation)
            rotations[f"{hand}{finger}{index + 1}"], above = rotation, joint
    for finger in FINGERS[1:] if spread else ():
        nearest = min(spread, key=lambda other: abs(FINGERS.index(other) - FINGERS.index(finger)))
        for number in range(1, len(fingers[nearest][:3]) + 1):
            rotations[f"{hand}{finger}{number}"] = rotations[f"{hand}{nearest}{number}"]
    return rotations


def _palm(tree: Hierarchy, arm: Limb) -> int:
    """Returns the joint that bends the hand.

    CMU's wrist has two: one twists, and the second bends.
    """
    beyond = arm.chain[arm.chain.index(arm.end) + 1 : -2]
    at_wrist = [j for j in beyond if tree.distance(j, arm.end) < _NO_LENGTH * arm.length]
    return at_wrist[-1] if at_wrist else arm.end
