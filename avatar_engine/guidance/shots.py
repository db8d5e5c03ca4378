"""What is shown to the diffusion model in one step."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from avatar_engine.body.body import Body
from avatar_engine.field.neus import Rendered
from avatar_engine.geometry.arrays import UP, Floats, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.presets import Settings

AMBIENT = 0.25
_FIELDS_OF_VIEW, _ELEVATIONS = (35, 60), (-15, 30)
_BODY_HEIGHTS, _FACE_HEIGHTS = (1.0, 1.3), (0.22, 0.32)
"""How much a picture takes in, as a share of the body's height."""

NEGATIVE = "blurry, low quality, deformed, extra limbs, two faces, cropped, text, shadow"
_FRAMINGS = {"face": "a close-up of the head of", "body": "a full-body shot of"}
_KINDS = {
    "colour": "",
    "normal": "a normal map, ",
    "textureless": "an untextured grey 3D render, ",
}


@dataclass(frozen=True, eq=False)
class Shot:
    camera: Camera
    part: str
    """face or body"""
    kind: str
    """colour, normal or textureless"""
    background: Floats
    """[size, size, RGB]"""
    light: Floats
    """Towards the lamp of a textureless render."""

    @property
    def size(self) -> int:
        return len(self.background)

    def picture(self, rendered: Rendered) -> Tensor:
        """→ [1, RGB, size, size], from 0 to 1"""
        colour, normal, opacity = rendered.colour, rendered.normal, rendered.opacity[:, None]
        if self.kind == "normal":
            colour = (normal @ normal.new_tensor(self.camera.axes.T) + opacity) / 2
        elif self.kind == "textureless":
            lit = (normal @ normal.new_tensor(self.light)).clamp(min=0)[:, None]
            colour = AMBIENT * opacity + (1 - AMBIENT) * lit
        background = torch.from_numpy(self.background).to(normal).flatten(0, 1)
        return (colour + (1 - opacity) * background).T.reshape(1, 3, self.size, self.size)


def random_shot(body: Body, settings: Settings, size: int, rng: np.random.Generator) -> Shot:
    part = "face" if rng.random() < settings.face_share else "body"
    target, spans = _subject(body, part)
    span = rng.uniform(*spans)
    camera = Camera.framing(
        target + rng.uniform(-0.03, 0.03, 3) * span,
        span,
        rng.uniform(-180, 180),
        rng.uniform(*_ELEVATIONS),
        rng.uniform(*_FIELDS_OF_VIEW),
    )
    bounds = np.cumsum([settings.normal_share, settings.textureless_share])
    kind = ("normal", "textureless", "colour")[np.searchsorted(bounds, rng.random(), "right")]
    light = unit(camera.axes[2] + rng.uniform(-0.6, 0.6, 3))
    return Shot(camera, part, kind, random_background(size, rng), light)


def surround_cameras(body: Body, part: str, count: int) -> list[Camera]:
    """Evenly round the part, from the front."""
    target, spans = _subject(body, part)
    return [
        Camera.framing(target, float(spans.mean()), 360 * number / count, 5, _FIELDS_OF_VIEW[0])
        for number in range(count)
    ]


def _subject(body: Body, part: str) -> tuple[Floats, Floats]:
    """→ what the camera looks at, and the least and the most that it takes in"""
    height = float(body.mesh.vertices[:, 1].max())
    if part == "face":
        return (body.face["left_ear"] + body.face["right_ear"]) / 2, np.multiply(
            _FACE_HEIGHTS, height
        )
    return UP * height * 0.52, np.multiply(_BODY_HEIGHTS, height)


def random_background(size: int, rng: np.random.Generator) -> Floats:
    """White, black, noise or a chequer: a figure cannot hide in one that keeps changing."""
    squares = np.arange(size) * rng.integers(4, 12) // size
    choices = (
        np.ones(1),
        np.zeros(1),
        rng.normal(0.5, 0.2, (size, size, 3)).clip(0, 1),
        0.2 + 0.6 * ((squares[:, None, None] + squares[:, None]) % 2),
    )
    return np.broadcast_to(choices[rng.integers(4)], (size, size, 3)).astype(np.float32)


def shot_prompt(prompt: str, shot: Shot) -> str:
    return _KINDS[shot.kind] + framed_prompt(prompt, shot.part, shot.camera.azimuth)


def framed_prompt(prompt: str, part: str, azimuth: float | None) -> str:
    """The view comes before the user's words, so that a long prompt cannot crowd it out."""
    if azimuth is None:
        return f"{_FRAMINGS[part]} {prompt}"
    turn = abs((azimuth + 180) % 360 - 180)
    view = "front" if turn < 45 else "side" if turn < 125 else "back"
    return f"{view} view, {_FRAMINGS[part]} {prompt}"
