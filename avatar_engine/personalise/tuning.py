"""Sections 3.3 and 3.4 of the paper: a face model and a body model, and the pose constraint.

Each stage leaves its result in the identity's folder, and is passed over when that is there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from diffusers import StableDiffusionControlNetPipeline
from filelock import FileLock
from PIL import Image

from avatar_engine.body.body import Body
from avatar_engine.geometry.cameras import Camera
from avatar_engine.guidance.loading import load_adapter
from avatar_engine.guidance.openpose import pose_picture
from avatar_engine.guidance.shots import NEGATIVE, framed_prompt, surround_cameras
from avatar_engine.guidance.stable import Networks
from avatar_engine.personalise.dreambooth import Captioned, train_adapter
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.photos import azimuth_in, body_shot, check_enough, headshot
from avatar_engine.personalise.wording import ANYONE, SUBJECT, personal_prompt
from models.common.errors import TagboothError
from models.common.files import write_atomically
from models.vision.photos import encode_picture, open_photo

_FIRST_FACE = "tuning/first-face"
_ATTEMPTS = 5
_PRIOR_HAIR = (
    "",
    *(f" with {colour} hair" for colour in ("black", "red", "white", "blue", "yellow")),
)
"""The prior pictures have many hair colours, so that a prompt can still change the person's."""


def fine_tune(
    identity: Identity, networks: Networks, body: Body, watch: Callable[[str, int, int], None]
) -> None:
    check_enough(identity.person.photos)
    with FileLock(identity.folder / ".lock"):
        (identity.folder / "tuning").mkdir(exist_ok=True)
        tuner, tuning = _Tuner(identity, networks, body, watch), identity.person.tuning
        if not identity.adapter("face").is_file():
            if tuning.surround_views:
                tuner.train(_FIRST_FACE, "face", tuning.first_face_steps, [])
                tuner.train("face", "face", tuning.face_steps, tuner.surround_views())
            else:
                tuner.train("face", "face", tuning.first_face_steps, [])
        tuner.train("body", "body", tuning.body_steps, [])


@dataclass
class _Tuner:
    identity: Identity
    networks: Networks
    body: Body
    watch: Callable[[str, int, int], None]

    def __post_init__(self) -> None:
        self._tuning = self.identity.person.tuning
        self._words = personal_prompt("", self.identity.person.tags)

    def train(self, adapter: str, part: str, steps: int, generated: Captioned) -> None:
        if (out := self.identity.adapter(adapter)).is_file():
            return
        own = self._photos(part)
        stage = f"tuning the {adapter.rpartition('/')[2].replace('-', ' ')}"
        # Real photos are repeated, so that the generated ones do not outvote them.
        own = own * (1 + len(generated) // len(own))
        train_adapter(
            self.networks.pipeline,
            [*own, *generated],
            self._prior_pictures(part),
            self._tuning,
            steps,
            self._tuning.face_prior_weight if part == "face" else self._tuning.body_prior_weight,
            out,
            lambda done: self.watch(stage, done, steps),
        )

    def surround_views(self) -> Captioned:
        cameras = surround_cameras(self.body, "face", self._tuning.surround_views)
        load_adapter(self.networks, self.identity.adapter(_FIRST_FACE), "first")
        try:
            return self._generated("surround views", "face", [(self._words, at) for at in cameras])
        finally:
            self.networks.pipeline.unload_lora_weights()

    def _photos(self, part: str) -> list[tuple[Image.Image, str]]:
        size, shots = self._tuning.size, []
        for photo in self.identity.person.photos:
            if not (photo.gives_headshot if part == "face" else photo.role == "body"):
                continue
            picture = self.identity.picture(photo)
            shot = headshot(picture, photo, size) if part == "face" else body_shot(picture, size)
            azimuth = azimuth_in(picture)
            # The face model ties the hair to its words, which a prompt can then replace. The body
            # model also goes without them, so that the clothes are tied to the name.
            for words in (self._words,) if part == "face" else (self._words, SUBJECT):
                shots.append((shot, framed_prompt(words, part, azimuth)))
        return shots

    def _prior_pictures(self, part: str) -> Captioned:
        cameras = surround_cameras(self.body, part, self._tuning.prior_pictures)
        words = np.resize(_PRIOR_HAIR, len(cameras))
        asked = [(ANYONE + hair, camera) for hair, camera in zip(words, cameras, strict=True)]
        return self._generated(f"{part} priors", part, asked)

    def _generated(self, stage: str, part: str, asked: list[tuple[str, Camera]]) -> Captioned:
        pictures = []
        for number, (words, camera) in enumerate(asked):
            self.watch(f"drawing {stage}", number, len(asked))
            caption = framed_prompt(words, part, camera.azimuth)
            path = self.identity.folder / "tuning" / stage.replace(" ", "-") / f"{number:03}.png"
            if not path.is_file():
                write_atomically(path, encode_picture(self._drawn(caption, camera, number), "PNG"))
            pictures.append((open_photo(path.read_bytes()), caption))
        return pictures

    def _drawn(self, caption: str, camera: Camera, seed: int) -> Image.Image:
        """Draws a picture, and draws it again if the model's safety checker flags it."""
        for attempt in range(_ATTEMPTS):
            drawn = self._sampler()(
                caption,
                pose_picture(self.body.keypoints, camera, self._tuning.size),
                negative_prompt=NEGATIVE,
                num_inference_steps=self._tuning.sampling_steps,
                guidance_scale=self._tuning.sampling_guidance,
                generator=torch.Generator().manual_seed(seed + 10**6 * attempt),
            )
            if not any(drawn.nsfw_content_detected or ()):
                return drawn.images[0]
        raise TagboothError(
            f"The model's safety checker flagged {_ATTEMPTS} pictures in a row, and none was kept. "
            "Use photos in which the person is dressed, or another model.",
            "unsafe",
        )

    def _sampler(self) -> Any:
        parts = self.networks.pipeline.components | {"controlnet": self.networks.controlnet}
        sampler: Any = StableDiffusionControlNetPipeline(**parts, requires_safety_checker=False)
        sampler.set_progress_bar_config(disable=True)
        return sampler
