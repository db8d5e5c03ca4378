"""From a capture's skeleton to an avatar's.

Limbs point where the actor's do and roll with their hinges, so the two rest poses need not agree.
The spine, neck and collars take their joints' rotations, and then lean as the actor's torso does.
"""

import numpy as np

from avatar_engine.body.body import SIDES, Skeleton
from avatar_engine.geometry.arrays import FORWARD, LEFT, UP, Floats, Mask, dot, length, reject, unit
from avatar_engine.motion.actor import Actor
from avatar_engine.motion.bvh import Capture
from avatar_engine.motion.clip import Clip
from avatar_engine.motion.ground import pin_feet
from avatar_engine.motion.hands import find_fingers, hand_rotations
from avatar_engine.motion.limbs import Limb
from avatar_engine.motion.rotations import about, basis, inverse, rotate, swing

_SPINE = ("Hips", "Spine", "Spine1", "Spine2")
_ARM, _LEG = ("Arm", "ForeArm", "Hand"), ("UpLeg", "Leg", "Foot")
_UPRIGHT = basis(UP, LEFT)
_STANDING_SHIN = np.cos(np.radians(35))
_WAIST_TWIST = np.radians(45)
"""How far an upper body alone may turn before the legs turn with it."""


def retarget(capture: Capture, skeleton: Skeleton, name: str) -> tuple[Clip, list[str]]:
    """Returns the clip, and the names of the joints whose motion reaches no bone."""
    actor = Actor(capture)
    bones = _torso_rotations(actor, skeleton)
    followed = [*actor.spine, *actor.neck]
    for side, arm in zip(SIDES, actor.arms, strict=True):
        bones |= _limb_rotations(actor, arm, skeleton, side, _ARM, FORWARD)
        fingers = find_fingers(actor.tree, arm)
        bones |= hand_rotations(actor, arm, fingers, skeleton, side, bones[f"{side}ForeArm"])
        followed += [arm.end, *(joints[:4][-1] for joints in fingers.values())]
    if actor.legs:
        for side, leg in zip(SIDES, actor.legs, strict=True):
            bones |= _limb_rotations(actor, leg, skeleton, side, _LEG, -FORWARD)
            bones |= _foot_rotations(actor, leg, side, bones[f"{side}Leg"])
            followed.append(actor.toes[leg.end] or leg.end)
    else:
        bones |= {f"{side}UpLeg": _standing_legs(bones["Hips"]) for side in SIDES}
    rotations, root = pin_feet(actor, skeleton, _all_bones(skeleton, bones))
    clip = Clip(name, np.arange(len(root)) * capture.frame_seconds, rotations, root)
    reached = {joint for last in followed for joint in actor.tree.path_to(last)}
    return clip, [joint for n, joint in enumerate(actor.tree.names) if joint and n not in reached]


def _all_bones(skeleton: Skeleton, bones: dict[str, Floats]) -> Floats:
    """Returns [frames, bones, 3, 3], in which a bone that was not given moves with its parent."""
    rotations: list[Floats] = []
    for bone, parent in zip(skeleton.names, skeleton.parents, strict=True):
        rotations.append(bones[bone] if bone in bones else rotations[parent])
    return np.stack(rotations, axis=1)


def _torso_rotations(actor: Actor, skeleton: Skeleton) -> dict[str, Floats]:
    def rise(joints: Floats) -> Floats:
        shoulders, hips = (
            joints[..., [skeleton.names.index(side + bone) for side in SIDES], :].mean(axis=-2)
            for bone in ("Arm", "UpLeg")
        )
        return shoulders - hips

    # Rigs have from one to seven joints in the spine, so a bone takes the one at its own height.
    heights = [dot(actor.bone(actor.spine[0], j), actor.torso[..., 0]).mean() for j in actor.spine]
    fractions = np.array(heights) / max(length(actor.rise(actor.positions)).mean(), 1e-9)
    inner = (actor.spine[np.flatnonzero(fractions <= fraction)[-1]] for fraction in (0.35, 0.6))
    joints = dict(zip(_SPINE, (actor.spine[0], *inner, actor.spine[-1]), strict=True))
    for side, arm in zip(SIDES, actor.arms, strict=True):
        collars = arm.chain[: arm.chain.index(arm.upper)]
        joints |= {f"{side}Shoulder": collars[-1]} if collars else {}
    bones: dict[str, Floats] = {
        bone: actor.follow_torso(joint) @ _UPRIGHT.T for bone, joint in joints.items()
    }
    posed = skeleton.posed_joints(_all_bones(skeleton, bones), np.zeros(3))
    lean = swing(rise(posed), actor.torso @ _UPRIGHT.T @ rise(skeleton.joints))
    bones = {bone: lean @ rotations for bone, rotations in bones.items()}
    if actor.neck:
        ends = {"Neck": actor.neck[0], "Head": actor.neck[-1]}
        bones |= {bone: actor.follow_torso(joint) @ _UPRIGHT.T for bone, joint in ends.items()}
    return bones


def _limb_rotations(
    actor: Actor, limb: Limb, skeleton: Skeleton, side: str, names: tuple[str, ...], bends: Floats
) -> dict[str, Floats]:
    """Poses a limb's two bones. `bends` is the way that the lower one moves as it flexes."""
    directions = unit([actor.bone(limb.upper, limb.lower), actor.bone(limb.lower, limb.end)])
    rest = np.diff([skeleton.joint(side + name) for name in names], axis=0)
    normals = np.cross(*directions)
    # Below 20°, a bend may be the rig's bow legs or an overstretched knee.
    is_bent = length(normals) > np.sin(np.radians(20))
    bones: dict[str, Floats] = {}
    for index, joint in enumerate((limb.upper_twist, limb.lower_twist)):
        usual = np.cross(rest[index], bends)
        if is_bent.any():
            hinge = actor.local(joint, normals)[is_bent].mean(axis=0)
        else:
            # A limb that never bends gets the avatar's own hinge, swung to where the limb lies.
            torso = actor.follow_torso(joint) if actor.stands_at_rest else actor.torso
            torso = torso @ _UPRIGHT.T
            swung = swing(rotate(torso, rest[index]), directions[index]) @ torso
            hinge = actor.local(joint, swung @ usual).mean(axis=0)
        posed = basis(directions[index], actor.rotations[:, joint] @ hinge)
        bones[side + names[index]] = posed @ basis(rest[index], usual).T
    return bones


def _foot_rotations(actor: Actor, leg: Limb, side: str, shin: Floats) -> dict[str, Floats]:
    """Poses a foot so that it is flat when the actor stands on it, whatever its rest pose."""
    ankle, toes = actor.rotations[:, leg.end], actor.toes[leg.end]
    neutral = inverse(ankle) @ actor.follow_parent(leg.end, leg.lower_twist, shin)
    up, ahead = neutral.mean(axis=0) @ UP, neutral.mean(axis=0) @ FORWARD
    standing = _stands_on(actor, leg)
    if standing.any():
        up = unit(ankle[standing, 1].mean(axis=0))
    if toes is not None:
        pointing = reject(unit(actor.local(leg.end, actor.bone(leg.end, toes)).mean(axis=0)), up)
        ahead = pointing if length(pointing) > 0.3 else ahead
    foot = ankle @ basis(up, ahead) @ basis(UP, FORWARD).T
    bones: dict[str, Floats] = {f"{side}Foot": foot}
    if toes is not None:
        bones[f"{side}ToeBase"] = actor.follow_parent(toes, leg.end, foot)
    return bones


def _stands_on(actor: Actor, leg: Limb) -> Mask:
    """Marks the frames in which a leg is upright, and its ankle as low as it gets."""
    heights = actor.positions[:, leg.end, 1]
    floor = np.quantile(actor.positions[:, list(actor.toes), 1].min(axis=1), 0.1)
    standing = unit(actor.bone(leg.end, leg.lower)) @ UP > _STANDING_SHIN
    standing &= heights < floor + 0.1 * leg.length
    if standing.any():
        standing &= heights <= np.quantile(heights[standing], 0.4)
    return standing


def _standing_legs(hips: Floats) -> Floats:
    left = hips @ LEFT
    heading = np.unwrap(np.arctan2(-left @ FORWARD, left @ LEFT))
    return about(UP, heading - heading.clip(-_WAIST_TWIST, _WAIST_TWIST))
