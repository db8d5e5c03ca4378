"""Telling which of a capture's joints is which."""

from typing import NamedTuple

from avatar_engine.motion.hierarchy import Hierarchy
from avatar_engine.motion.limbs import ARM, LEG, Limb, Pair, fit_pair, mirrored_branches, named_pair
from models.common.errors import InputError


class Anatomy(NamedTuple):
    """A capture's joints by their roles. The order within a pair says nothing of left and right."""

    spine: list[int]
    """The joints from the hips to the chest."""
    neck: list[int]
    """The joints from above the chest to the head."""
    arms: Pair
    legs: Pair | None
    """The legs, or None for an upper body alone."""


def find_anatomy(tree: Hierarchy) -> Anatomy:
    arms, legs = _limbs(tree)
    if not arms:
        names = ", ".join(filter(None, tree.names))[:2000]
        raise InputError(
            f"The clip's skeleton has no pair of arms, so these joints cannot be mapped: {names}.",
            "bad_bvh",
        )
    chest = tree.parents[arms[0].chain[0]]
    hips = tree.parents[legs[0].chain[0]] if legs else _base_of_spine(tree, chest, arms[0])
    neck = _neck(tree, chest, [*arms, *(legs or ())])
    # A 3ds Max Biped hangs its clavicles from the neck, and its thighs from the spine.
    while tree.parts[chest] == "neck" and tree.parents[chest] >= 0:
        chest, neck = tree.parents[chest], [chest, *neck]
    if hips and tree.parts[hips] == "spine" and tree.parts[tree.parents[hips]] == "hip":
        hips = tree.parents[hips]
    return Anatomy([hips, *tree.path_to(chest, hips)], neck, arms, legs)


def find_toes(tree: Hierarchy, leg: Limb) -> int | None:
    """Returns the ball of the foot, which may be an End Site."""
    beyond = leg.chain[leg.chain.index(leg.end) + 1 :]
    least = max(leg.length / 20, tree.reach[leg.end] / 2)
    return next((joint for joint in beyond if tree.distance(joint, leg.end) > least), None)


def _limbs(tree: Hierarchy) -> tuple[Pair | None, Pair | None]:
    """Returns the arms and the legs: by their names, or else as mirrored branches."""
    arms, legs = named_pair(tree, ARM), named_pair(tree, LEG)
    named = {joint for limb in (*(arms or ()), *(legs or ())) for joint in limb.chain}
    branches = [pair for pair in mirrored_branches(tree) if named.isdisjoint(pair)]
    if arms:
        # What else hangs from the chest in pairs is hair, wings or clothes.
        chest = tree.branch(tree.parents[arms[0].chain[0]])
        long = [(a, b) for a, b in branches if a not in chest and tree.reach[a] > arms[0].length]
        return arms, legs or (fit_pair(tree, *long[0], LEG) if long else None)
    if not branches:
        return None, legs
    if legs:
        return fit_pair(tree, *branches[0], ARM), legs
    if len(branches) == 1:
        arms, legs = (fit_pair(tree, *branches[0], kind) for kind in (ARM, LEG))
        return (arms, None) if arms and legs and arms[0].cost < legs[0].cost else (None, legs)
    nearer, further = sorted(
        branches[:2], key=lambda pair: tree.lengths[tree.path_to(tree.parents[pair[0]])].sum()
    )
    return fit_pair(tree, *further, ARM), fit_pair(tree, *nearer, LEG)


def _base_of_spine(tree: Hierarchy, chest: int, arm: Limb) -> int:
    """Passes over a root on the floor, which is further from the chest than hips can be."""
    return next(j for j in tree.path_to(chest) if tree.distance(j, chest) < 1.3 * arm.length)


def _neck(tree: Hierarchy, chest: int, limbs: list[Limb]) -> list[int]:
    if "head" in tree.parts:
        return tree.path_to(tree.parts.index("head"), chest)
    others = set(tree.children[chest]) - {limb.chain[0] for limb in limbs}
    if not others:
        return []
    longest = tree.longest_chain(max(others, key=tree.extent))
    chain = [joint for joint in longest if tree.names[joint]][:4]
    # The joints of the face branch from the head.
    forks = [count for count, joint in enumerate(chain, 1) if len(tree.children[joint]) > 1]
    return chain[: min(forks, default=3)]
