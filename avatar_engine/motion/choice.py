"""A clip by its file, or by a built-in name."""

from pathlib import Path

from avatar_engine.body.bones import Skeleton
from avatar_engine.motion.built_in import NAMES, built_in_clip
from avatar_engine.motion.bvh import read_bvh
from avatar_engine.motion.clip import Clip
from avatar_engine.motion.retarget import retarget


def chosen_clip(motion: Path, skeleton: Skeleton) -> tuple[Clip, list[str]]:
    """→ the clip, and the joints of its file that no bone follows"""
    if str(motion) in NAMES and not motion.is_file():
        return built_in_clip(str(motion), skeleton), []
    return retarget(read_bvh(motion), skeleton, motion.stem)
