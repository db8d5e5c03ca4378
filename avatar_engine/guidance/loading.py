"""Opening diffusion models: by name on the hub, from a folder, or from one checkpoint file."""

import os
from pathlib import Path
from typing import Any

import torch

from avatar_engine.guidance.stable import Networks
from models.tags.errors import InputError

_PREDICTIONS = ("epsilon", "v_prediction")


def load_networks(
    model: str, controlnet: str | None, device: torch.device, layout: str | None = None
) -> Networks:
    """`layout` is a folder or a name whose configuration and tokenizer suit a checkpoint file."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DISABLE_TELEMETRY"] = "1"
    import diffusers

    dtype = torch.float16 if device.type == "cuda" else torch.float32
    options = {"config": layout} if layout and Path(model).is_file() else {}
    pipeline = _loaded(
        diffusers.StableDiffusionPipeline,
        model,
        dtype,
        safety_checker=None,
        feature_extractor=None,
        requires_safety_checker=False,
        **options,
    )
    if (
        pipeline.unet.config.addition_embed_type
        or pipeline.unet.config.in_channels != pipeline.vae.config.latent_channels
    ):
        raise InputError(
            f"{model} is not a text-to-image model of Stable Diffusion 1 or 2's kind.", "bad_model"
        )
    if (predicts := pipeline.scheduler.config.prediction_type) not in _PREDICTIONS:
        raise InputError(f"{model} predicts '{predicts}', and not ε or v.", "bad_model")
    for network in (pipeline.unet, pipeline.vae, pipeline.text_encoder):
        network.requires_grad_(False)
    if controlnet is None:
        return Networks(pipeline.to(device))
    control = _loaded(diffusers.ControlNetModel, controlnet, dtype)
    for key in ("cross_attention_dim", "block_out_channels"):
        if control.config[key] != pipeline.unet.config[key]:
            raise InputError(
                f"The ControlNet {controlnet} was not made for {model}: their {key} differs. Give "
                "another with --controlnet, or do without: --set pose_control=0.",
                "bad_model",
            )
    return Networks(pipeline.to(device), control.requires_grad_(False).to(device))


def _loaded(kind: Any, source: str, dtype: torch.dtype, **options: Any) -> Any:
    load = kind.from_single_file if Path(source).is_file() else kind.from_pretrained
    try:
        return load(source, torch_dtype=dtype, **options)
    except Exception as error:  # diffusers, the hub and safetensors have no narrower base in common
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise InputError(f"Cannot open the model {source}: {cause}", "bad_model") from None
