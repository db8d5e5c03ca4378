"""Still and animated pictures of an avatar."""

import io

import numpy as np
from PIL import Image

from avatar_engine.export.avatar import Avatar
from avatar_engine.export.rig import arms_lowered
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph
from avatar_engine.motion.clip import Clip

_TURN_FRAMES, _MAX_CLIP_FRAMES = 30, 150
_FRAME_SECONDS = 0.08


def portrait(avatar: Avatar, azimuth: float = 0, size: int = 512, height: float = 1) -> Image.Image:
    """Renders the head and shoulders. A `height` under 1 comes closer to the face."""
    avatar = avatar.frozen().posed(arms_lowered(avatar.skeleton), avatar.skeleton.joints[0])
    head, neck = (avatar.skeleton.joint(name) for name in ("Head", "Neck"))
    on_head = avatar.weights[:, avatar.skeleton.names.index("Head")] > 0.5
    top = avatar.mesh.vertices[on_head, 1].max(initial=head[1] + 0.1)
    bottom = 0.918 * neck[1]
    target = np.array([head[0], (top + bottom) / 2 + 0.012 + 0.03 * (1 - height), head[2] + 0.02])
    return _picture(
        avatar, Camera.framing(target, 1.1 * height * (top - bottom), azimuth, 2, 14), size
    )


def whole_body(
    avatar: Avatar, azimuth: float, size: int, height: float | None = None, aim: float = 0.45
) -> Image.Image:
    """Renders a view `height` metres high, aimed at the fraction `aim` of that height."""
    low, high = avatar.mesh.vertices.min(axis=0), avatar.mesh.vertices.max(axis=0)
    height = height or 1.12 * float((high - low).max())
    target = np.median(avatar.mesh.vertices, axis=0)
    target[1] = aim * height
    return _picture(avatar, Camera.framing(target, height, azimuth, 6, 25), size)


def _picture(avatar: Avatar, camera: Camera, size: int) -> Image.Image:
    return photograph([part.shaped(avatar.expression) for part in avatar.parts], camera, size)


def viewpoints(avatar: Avatar, size: int, count: int = 25) -> list[Image.Image]:
    """Renders views evenly round the avatar. The paper's section 4.3 scores 25."""
    avatar = avatar.frozen()
    return [whole_body(avatar, 360 * number / count, size) for number in range(count)]


def turntable(avatar: Avatar, clip: Clip | None, kind: str, size: int) -> bytes:
    """Films one revolution or, with a clip, its first twelve seconds. `kind` is WEBP or GIF."""
    if clip:
        times = np.arange(0, clip.times[-1] + 1e-6, _FRAME_SECONDS)[:_MAX_CLIP_FRAMES]
        frames = np.searchsorted(clip.times, times).clip(0, len(clip.times) - 1)
        height = 1.35 * float(avatar.mesh.vertices[:, 1].max())
        still = avatar.frozen()
        poses = (still.posed(clip.rotations[frame], clip.root[frame]) for frame in frames)
        # Feet that lie towards the camera would fall below the picture.
        aim = 0.35 if clip.root[frames, 1].min() < 0.15 * height else 0.45
        first, *rest = (whole_body(pose, 30, size, height, aim) for pose in poses)
    else:
        first, *rest = viewpoints(avatar, size, _TURN_FRAMES)
    data = io.BytesIO()
    first.save(
        data, kind, save_all=True, append_images=rest, duration=1000 * _FRAME_SECONDS, loop=0
    )
    return data.getvalue()
