"""Section 4.3 of the paper: how well an avatar fits its prompt, by a CLIP-style model."""

from pathlib import Path
from statistics import mean
from typing import Any

import torch
from PIL import Image

from avatar_engine.distil.run import Run
from avatar_engine.export.read_glb import read_glb
from avatar_engine.export.turntable import viewpoints
from avatar_engine.guidance.loading import opened, without_telemetry
from avatar_engine.guidance.sources import checked_sources
from avatar_engine.personalise.wording import impersonal
from models.common.errors import InputError
from models.common.files import write_atomically
from models.devices import best_device
from models.vision.photos import encode_picture

SIGLIP2 = "google/siglip2-base-patch16-224"
VIEW_SIZE = 224


def score_avatar(
    path: Path, prompt: str | None, model: str | None, views: Path | None = None
) -> dict[str, Any]:
    """Scores a run's folder or a GLB against a prompt, as the mean over 25 views."""
    if path.is_dir():
        run = Run.open(path)
        path, prompt = run.result, prompt or impersonal(run.request.prompt)
    if not prompt:
        raise InputError("Give a --prompt to score the avatar against.")
    model = checked_sources(model=model or SIGLIP2).model
    pictures = viewpoints(read_glb(path)[0], VIEW_SIZE)
    (scores,) = Scorer(model)(pictures, [prompt])
    if views:
        for number, picture in enumerate(pictures):
            write_atomically(views / f"{number:02}.png", encode_picture(picture, "PNG"))
    return {"prompt": prompt, "model": model, "score": mean(scores), "views": scores}


class Scorer:
    """A model that compares pictures with text, such as SigLIP, CLIP or PickScore."""

    def __init__(self, model: str) -> None:
        without_telemetry()
        from transformers import AutoModel, AutoProcessor

        self._network = opened(AutoModel.from_pretrained, model).to(best_device())
        if not hasattr(self._network, "logit_scale"):
            message = f"{model} does not compare pictures with text, as CLIP does."
            raise InputError(message, "bad_model")
        self._processor = opened(AutoProcessor.from_pretrained, model)

    @torch.no_grad()
    def __call__(self, pictures: list[Image.Image], prompts: list[str]) -> list[list[float]]:
        """Returns the model's logits, which are scaled cosines: [prompts, pictures].

        SigLIP reads its last token, and learnt from lower-case text that was padded to the full
        length. Its tokenizer does not know that length.
        """
        inputs = self._processor(
            text=[prompt.lower() for prompt in prompts],
            images=pictures,
            padding="max_length",
            max_length=self._network.config.text_config.max_position_embeddings,
            truncation=True,
            return_tensors="pt",
        )
        return self._network(**inputs.to(best_device())).logits_per_text.tolist()
