"""Opening diffusion models: by name on the hub, from a folder, or from one checkpoint file."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from avatar_engine.guidance.sources import DEFAULT_MODEL, Sources
from avatar_engine.guidance.stable import Networks
from models.common.downloads import download_failure, download_fault, first_line, hub_session
from models.common.errors import InputError, ServerUnavailable

_PREDICTIONS = ("epsilon", "v_prediction")


def without_telemetry() -> None:
    """Turns off usage reports. Call it before importing diffusers or transformers."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DISABLE_TELEMETRY"] = "1"


def load_networks(sources: Sources, device: torch.device, *, pose: bool) -> Networks:
    without_telemetry()
    import diffusers
    import transformers

    if Path(sources.model).exists():  # no download to watch, and loading takes a moment
        diffusers.utils.logging.disable_progress_bar()
        transformers.utils.logging.disable_progress_bar()
    model, dtype = sources.model, torch.float16 if device.type == "cuda" else torch.float32
    options = _checkpoint_options(sources.layout, dtype) if Path(model).is_file() else {}
    pipeline = _network(diffusers.StableDiffusionPipeline, model, dtype, **options)
    unet = pipeline.unet.config
    if unet.addition_embed_type or unet.in_channels != pipeline.vae.config.latent_channels:
        message = f"{model} is not a text-to-image model of Stable Diffusion 1 or 2's kind."
        raise InputError(message, "bad_model")
    if (predicts := pipeline.scheduler.config.prediction_type) not in _PREDICTIONS:
        raise InputError(f"{model} predicts '{predicts}', and not ε or v.", "bad_model")
    for network in (pipeline.unet, pipeline.vae, pipeline.text_encoder):
        network.requires_grad_(False)
    if not pose:
        return Networks(pipeline.to(device))
    control = _network(diffusers.ControlNetModel, sources.pose_model, dtype)
    for key in ("cross_attention_dim", "block_out_channels"):
        if control.config[key] != unet[key]:
            raise InputError(
                f"The ControlNet {sources.pose_model} was not made for {model}: their {key} "
                "differs. Give another with --controlnet, or do without: --set pose_control=0.",
                "bad_model",
            )
    return Networks(pipeline.to(device), control.requires_grad_(False).to(device))


def _checkpoint_options(layout: str | None, dtype: torch.dtype) -> dict[str, Any]:
    """A checkpoint file holds no safety checker, so it gets its layout's, or else the default's."""
    from diffusers import StableDiffusionPipeline
    from diffusers.pipelines.stable_diffusion import StableDiffusionSafetyChecker
    from transformers import CLIPImageProcessor

    source = layout or DEFAULT_MODEL
    options: dict[str, Any] = {"config": layout} if layout else {}
    if any(opened(StableDiffusionPipeline.load_config, source).get("safety_checker", ())):
        options["safety_checker"] = opened(
            StableDiffusionSafetyChecker.from_pretrained,
            source,
            subfolder="safety_checker",
            dtype=dtype,
        )
        options["feature_extractor"] = opened(
            CLIPImageProcessor.from_pretrained, source, subfolder="feature_extractor"
        )
    return options


def load_adapter(networks: Networks, file: Path, name: str) -> None:
    def load(path: str) -> None:
        weights, pipeline = load_file(path), networks.pipeline
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Already found a `peft_config`")  # two are meant
            pipeline.unet.load_lora_adapter(weights, "unet", adapter_name=name)
            if any(key.startswith("text_encoder.") for key in weights):
                pipeline.load_lora_into_text_encoder(
                    weights, None, pipeline.text_encoder, adapter_name=name
                )

    opened(load, str(file))


def opened(load: Callable[..., Any], source: str, **options: Any) -> Any:
    try:
        with hub_session():
            return load(source, **options)
    except Exception as error:  # the hub, its clients and safetensors share no narrower base
        if fault := download_fault(error):
            message = download_failure(f"the model {source}", fault)
            raise ServerUnavailable(message, "bad_model") from None
        message = f"Cannot open the model {source}: {first_line(error)}"
        raise InputError(message, "bad_model") from None


def _network(kind: Any, source: str, dtype: torch.dtype, **options: Any) -> Any:
    load = kind.from_single_file if Path(source).is_file() else kind.from_pretrained
    return opened(load, source, dtype=dtype, **options)
