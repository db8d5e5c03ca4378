"""All of a figure's hair as one solid, in the head's frame."""

import numpy as np

from avatar_engine.figure.hairstyles import hairstyle_of
from avatar_engine.figure.head import HeadFrame, skull_and_jaw
from avatar_engine.figure.headwear import brim_line
from avatar_engine.figure.locks import add_locks
from avatar_engine.figure.loose_hair import parting_groove
from avatar_engine.figure.scalp import close_hair, facial_hair
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import FORWARD, Floats
from avatar_engine.geometry.shapes import smooth_max, smooth_min
from avatar_engine.geometry.volume import FAR, Volume

_STEP = 0.003
_CLEARANCE = 0.013
_HEAD_BOX = np.array([(-0.1, -0.13, -0.112), (0.1, 0.13, 0.11)])


def hair_volume(style: Style, frame: HeadFrame, clothes: Volume) -> Volume:
    def drape(path: Floats) -> Floats:
        # Hair that meets a shoulder slides off it forwards or backwards, and stays there.
        way = FORWARD * (1 if path[0, 2] > -0.004 else -1)
        pushes = np.arange(0, 0.15, 0.003)
        tried = frame.world(path[:, None] + pushes[:, None] * way).reshape(-1, 3)
        clear = clothes.at(tried).reshape(len(path), -1) > _CLEARANCE * frame.scale
        needed = np.maximum.accumulate(pushes[clear.argmax(axis=1)])
        ahead = (np.arange(len(path)) - np.arange(len(path))[:, None]).clip(0)
        return path + np.outer((np.triu(needed - 0.005 * ahead)).max(axis=1).clip(0), way)

    hairstyle, rng = hairstyle_of(style), np.random.default_rng(0)
    parts = () if style["headwear"] == "scarf" else hairstyle.parts
    locks = [lock for part in parts for lock in part(style, drape, rng)]
    points = np.concatenate([_HEAD_BOX, *(lock.centres for lock in locks)])
    margin = max((lock.radii.max() for lock in locks), default=0) + 3 * _STEP
    volume = Volume.empty(points.min(axis=0) - margin, points.max(axis=0) + margin, _STEP)
    volume.values[:] = 0.008
    add_locks(volume, locks)
    xyz, hair = volume.xyz, volume.values
    bare = style["top_length"] == "bald" and style["side_length"] == "shaved"
    if not bare and style["headwear"] != "scarf":
        close = close_hair(style, xyz)
        hair = smooth_min(hair, close + 0.003 * hairstyle.shows_scalp, 0.002)
    if not hairstyle.shows_scalp and (groove := parting_groove(style, xyz)) is not None:
        hair = smooth_max(hair, -groove, 0.004)
    if style["headwear"] != "none":
        hair = np.where(brim_line(xyz) < -0.004, FAR * _STEP, hair)
    if (beard := facial_hair(style, xyz)) is not None:
        hair = np.minimum(hair, beard)
    if style["side_length"] in ("neck", "long") and not hairstyle.shows_scalp:
        # Fills the gap between the locks and the nape.
        filling = np.maximum(skull_and_jaw(xyz) - 0.012, xyz[2] + 0.02)
        hair = np.minimum(hair, np.maximum(filling, xyz[1] - 0.03)) if locks else hair
    return volume.with_values(hair).blurred(0.5 * _STEP)
