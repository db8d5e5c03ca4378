"""Sampling what the diffusion model is shown in one step, and the prompt that goes with it."""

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
"""The range of a view's height, as a fraction of the body's height."""

NEGATIVE = "blurry, low quality, deformed, extra limbs, two faces, cropped, text, shadow, nsfw"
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
    """What the camera is on: `face` or `body`."""
    kind: str
    """What is rendered: `colour`, `normal` or `textureless` (the paper's section 3.2)."""
    background: Floats
    """The picture behind the figure: [size, size, RGB]."""
    light: Floats
    """The direction towards the lamp of a textureless render."""

    @property
    def size(self) -> int:
        return len(self.background)

    def picture(self, rendered: Rendered) -> Tensor:
        """Shades a render and lays it over the background: [1, RGB, size, size], from 0 to 1."""
        colour, normal, opacity = rendered.colour, rendered.normal, rendered.opacity[:, None]
        if self.kind == "normal":
            colour = (normal @ normal.new_tensor(self.camera.axes.T) + opacity) / 2
        elif self.kind == "textureless":
            lit = (normal @ normal.new_tensor(self.light)).clamp(min=0)[:, None]
            colour = AMBIENT * opacity + (1 - AMBIENT) * lit
        background = torch.from_numpy(self.background).to(normal).flatten(0, 1)
        return (colour + (1 - opacity) * background).T.reshape(1, 3, self.size, self.size)


def random_shot(body: Body, settings: Settings, size: int, rng: np.random.Generator) -> Shot:
    part = "face" if rng.random() < settings.face_probability else "body"
    target, spans = _target_and_spans(body, part)
    span = rng.uniform(*spans)
    camera = Camera.framing(
        target + rng.uniform(-0.03, 0.03, 3) * span,
        span,
        rng.uniform(-180, 180),
        rng.uniform(*_ELEVATIONS),
        rng.uniform(*_FIELDS_OF_VIEW),
    )
    bounds = np.cumsum([settings.normal_probability, settings.textureless_probability])
    kind = ("normal", "textureless", "colour")[np.searchsorted(bounds, rng.random(), "right")]
    light = unit(camera.axes[2] + rng.uniform(-0.6, 0.6, 3))
    return Shot(camera, part, kind, random_background(size, rng), light)


def surround_cameras(body: Body, part: str, count: int) -> list[Camera]:
    """Returns cameras evenly round the part, starting from the front."""
    target, spans = _target_and_spans(body, part)
    return [
        Camera.framing(target, float(spans.mean()), 360 * number / count, 5, _FIELDS_OF_VIEW[0])
        for number in range(count)
    ]


def _target_and_spans(body: Body, part: str) -> tuple[Floats, Floats]:
    """Returns the point that the camera looks at, and the range of its view's height."""
    height = float(body.mesh.vertices[:, 1].max())
    if part == "face":
        between_ears = (body.face["left_ear"] + body.face["right_ear"]) / 2
        return between_ears, np.multiply(_FACE_HEIGHTS, height)
    return UP * height * 0.52, np.multiply(_BODY_HEIGHTS, height)


def random_background(size: int, rng: np.random.Generator) -> Floats:
    """Returns white, black, noise or a chequer, so that the figure cannot blend into it."""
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
    """Puts the view, if it is known, and the framing before the user's words."""
    if azimuth is None:
        return f"{_FRAMINGS[part]} {prompt}"
    angle = abs((azimuth + 180) % 360 - 180)
    view = "front" if angle < 45 else "side" if angle < 125 else "back"
    return f"{view} view, {_FRAMINGS[part]} {prompt}"
