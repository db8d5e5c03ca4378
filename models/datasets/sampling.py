"""Stratified sampling."""

import random
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import zip_longest
from typing import TypeVar

Member = TypeVar("Member")


def stratified_order(groups: Mapping[Member, tuple[Hashable, ...]], seed: str) -> list[Member]:
    """Orders the members so that any prefix of the list is a stratified sample.

    Each member has one group per level. The groups of the first level are interleaved, within each
    of them those of the second level are, and so on.
    """
    rng = random.Random(seed)

    def interleaved(members: list[Member], level: int) -> list[Member]:
        rng.shuffle(members)
        if not members or level == len(groups[members[0]]):
            return members
        strata = defaultdict(list)
        for member in members:
            strata[groups[member][level]].append(member)
        passes = zip_longest(*(interleaved(stratum, level + 1) for stratum in strata.values()))
        return [member for one_of_each in passes for member in one_of_each if member is not None]

    return interleaved(list(groups), 0)
