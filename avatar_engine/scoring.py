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
from avatar_engine.pipeline import best_device
from models.common.errors import InputError
from models.common.files import write_atomically
from models.vision.photos import encode_picture

PICKSCORE = "yuvalkirstain/PickScore_v1"
_SIZE = 448


def score_avatar(
    path: Path, prompt: str | None, model: str | None, views: Path | None = None
) -> dict[str, Any]:
    """Scores a run's folder or a GLB against a prompt, as the mean over 25 views."""
    if path.is_dir():
        run = Run.open(path)
        path, prompt = run.result, prompt or impersonal(run.request.prompt)
    if not prompt:
        raise InputError("Give a --prompt to score the avatar against.")
    model = checked_sources(model=model or PICKSCORE).model
    pictures = viewpoints(read_glb(path)[0], _SIZE)
    scores = prompt_scores(pictures, prompt, model)
    if views:
        for number, picture in enumerate(pictures):
            write_atomically(views / f"{number:02}.png", encode_picture(picture, "PNG"))
    return {"prompt": prompt, "model": model, "score": mean(scores), "views": scores}


@torch.no_grad()
def prompt_scores(pictures: list[Image.Image], prompt: str, model: str) -> list[float]:
    """Returns each picture's cosine with the prompt times the model's logit scale, as PickScore
    does.
    """
    without_telemetry()
    from transformers import AutoModel, AutoProcessor

    network = opened(AutoModel.from_pretrained, model).to(best_device())
    if not hasattr(network, "logit_scale"):
        raise InputError(f"{model} does not compare pictures with text, as CLIP does.", "bad_model")
    fitted = {"padding": "max_length", "truncation": True, "return_tensors": "pt"}
    inputs = opened(AutoProcessor.from_pretrained, model)(text=[prompt], images=pictures, **fitted)
    return network(**inputs.to(best_device())).logits_per_text[0].tolist()
