"""A strip of pictures that shows how a run is going."""

from collections.abc import Callable

import numpy as np
import torch
from PIL import Image

from avatar_engine.body.body import Body
from avatar_engine.field.neus import Rendered
from avatar_engine.geometry.arrays import UP
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import BACKDROP
from avatar_engine.guidance.shots import Shot
from models.vision.photos import encode_picture

Renderer = Callable[[Camera, int, float], Rendered]
"""Renders from a camera at a size, given the fraction of the steps that are done."""


@torch.no_grad()
def preview(render: Renderer, body: Body, size: int) -> bytes:
    """Returns a JPEG of the front, the side, the back, the face and the normals."""
    height = float(body.mesh.vertices[:, 1].max())
    around = [
        Camera.framing(UP * height * 0.53, 1.2 * height, azimuth, 5, 40) for azimuth in (0, 90, 180)
    ]
    face = Camera.framing(body.face["nose"], 0.26 * height, 20, 5, 40)
    background = np.full((size, size, 3), BACKDROP, np.float32)
    views = [*((camera, "colour") for camera in (*around, face)), (around[0], "normal")]
    pictures = [
        Shot(camera, "body", kind, background, UP).picture(render(camera, size, 1))[0]
        for camera, kind in views
    ]
    strip = torch.cat(pictures, dim=2).nan_to_num().clamp(0, 1).permute(1, 2, 0) * 255
    return encode_picture(Image.fromarray(strip.round().byte().cpu().numpy()))
