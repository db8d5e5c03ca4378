"""How far an avatar's foot moves while the actor's is planted, and what pinning costs the knees.

python -m benchmarks.foot_sliding CLIP.bvh...
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.ndimage import find_objects, label

from avatar_engine.body.anny_body import anny_body
from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.geometry.arrays import Floats, length
from avatar_engine.motion.actor import Actor
from avatar_engine.motion.bvh import Capture, read_bvh
from avatar_engine.motion.clip import Clip
from avatar_engine.motion.retarget import retarget
from avatar_engine.motion.rotations import angle_between


def slides(capture: Capture, clip: Clip, skeleton: Skeleton) -> Floats:
    """Returns the metres that the ball of the foot strays, on the actor and the avatar: [steps, 2].

    In a step, the actor's is within 3 cm of the floor and under 15 cm/s for at least 0.15 s.
    """
    actor, joints = Actor(capture), skeleton.posed_joints(clip.rotations, clip.root)
    found = []
    for side, leg in zip(SIDES, actor.legs or (), strict=True):
        scale = length(skeleton.joint("LeftUpLeg") - skeleton.joint("LeftFoot")) / leg.length
        theirs = scale * actor.positions[:, actor.toes[leg.end]]
        ours = joints[:, skeleton.names.index(f"{side}ToeBase")]
        is_slow = length(np.gradient(theirs, clip.times, axis=0)) < 0.15
        is_low = theirs[:, 1] < np.quantile(theirs[:, 1], 0.1) + 0.03
        for (run,) in find_objects(label(is_slow & is_low)[0]):
            if np.ptp(clip.times[run]) >= 0.15:
                found.append([length(np.ptp(ball[run, ::2], axis=0)) for ball in (theirs, ours)])
    return np.array(found)


def knee_error(capture: Capture, clip: Clip, skeleton: Skeleton) -> float:
    """Returns the most that a knee's angle differs from the actor's, in degrees."""
    actor, joints = Actor(capture), skeleton.posed_joints(clip.rotations, clip.root)
    errors = []
    for side, leg in zip(SIDES, actor.legs or (), strict=True):
        ours = joints[:, [skeleton.names.index(side + bone) for bone in ("UpLeg", "Leg", "Foot")]]
        theirs = actor.positions[:, [leg.upper, leg.lower, leg.end]]
        bends = [angle_between(*np.diff(each, axis=1).swapaxes(0, 1)) for each in (ours, theirs)]
        errors.append(np.abs(bends[0] - bends[1]).max())
    return float(np.degrees(max(errors)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    skeleton = anny_body().skeleton
    print("| clip | steps | actor: mean, worst | avatar: mean, worst | knee |")
    for path in parser.parse_args().clips:
        capture = read_bvh(path)
        clip, _ = retarget(capture, skeleton, path.stem)
        found = 100 * slides(capture, clip, skeleton)
        figures = " | ".join(f"{each.mean():.1f}, {each.max():.1f} cm" for each in found.T)
        knee = knee_error(capture, clip, skeleton)
        print(f"| {path.stem} | {len(found)} | {figures} | {knee:.1f}° |")


if __name__ == "__main__":
    main()
