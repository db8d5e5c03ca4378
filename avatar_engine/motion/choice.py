"""Opening a clip from a BVH file, or by a built-in name."""

from pathlib import Path

from avatar_engine.body.body import Skeleton
from avatar_engine.motion.built_in import NAMES, built_in_clip
from avatar_engine.motion.bvh import Capture, read_bvh
from avatar_engine.motion.clip import Clip
from avatar_engine.motion.retarget import retarget


def chosen_clip(motion: Path, skeleton: Skeleton) -> tuple[Clip, list[str]]:
    """Returns the clip, and notes on where it differs from its file."""
    if str(motion) in NAMES and not motion.is_file():
        return built_in_clip(str(motion), skeleton), []
    capture = read_bvh(motion)
    clip, unmapped = retarget(capture, skeleton, motion.stem)
    notes = frame_count_notes(capture, str(motion))
    if unmapped:
        notes.append(f"No bone follows these joints of the clip: {', '.join(unmapped)}.")
    return clip, notes


def frame_count_notes(capture: Capture, file: str) -> list[str]:
    """Returns a note if a BVH file's header miscounts its frames, and else none."""
    if (frames := len(capture.positions)) == capture.stated_frames:
        return []
    return [
        f"The header of {file} says {capture.stated_frames:,} frames, but the file holds "
        f"{frames:,}. Those are played."
    ]
