"""What the loop saves as it goes: checkpoints to resume from, and previews to look at."""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image

from avatar_engine.body.body import Body
from avatar_engine.field.neus import Rendered
from avatar_engine.geometry.arrays import UP
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import BACKDROP, image_of
from avatar_engine.guidance.shots import Shot
from models.common.errors import InputError
from models.common.files import write_atomically
from models.vision.photos import encode_picture

_PARTS = 4

Renderer = Callable[[Camera, int, float], Rendered]
"""Renders from a camera at a size, given the fraction of the steps that are done."""


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        return dict(torch.load(path, map_location="cpu", weights_only=True))
    except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
        message = f"{path} is damaged. Delete it to carry on from the checkpoint before."
        raise InputError(message, "bad_folder") from None


@dataclass(frozen=True)
class Checkpoints:
    """A stage's latest checkpoint, and one from each quarter to go back to after a collapse."""

    folder: Path
    stage: str
    steps: int

    def saved(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.stage}-{'[0-9]' * 7}.pt"))

    def latest(self) -> dict[str, Any] | None:
        return read_checkpoint(saved[-1]) if (saved := self.saved()) else None

    def save(self, step: int, state: dict[str, Any]) -> None:
        data = io.BytesIO()
        torch.save(state, data)
        write_atomically(self.folder / f"{self.stage}-{step:07}.pt", data.getvalue())
        quarters = set()
        for path in self.saved()[:-1]:
            if (quarter := int(path.stem[-7:]) * _PARTS // max(1, self.steps)) in quarters:
                path.unlink()
            quarters.add(quarter)


@torch.no_grad()
def preview_views(render: Renderer, body: Body, size: int) -> list[Image.Image]:
    """Returns pictures of the front, the side, the back, the face and the normals."""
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
    return [image_of(one.nan_to_num().permute(1, 2, 0).cpu().numpy()) for one in pictures]


def strip(views: list[Image.Image]) -> bytes:
    """Returns a JPEG of the views side by side."""
    return encode_picture(Image.fromarray(np.hstack([np.asarray(view) for view in views])))
