"""DreamBooth (Ruiz et al., 2022) as a LoRA adapter on the UNet, with prior preservation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from diffusers import DDPMScheduler
from peft import LoraConfig, get_peft_model_state_dict
from PIL import Image
from safetensors.torch import save
from torch import Tensor

from avatar_engine.presets import Tuning
from models.common.errors import Diverged
from models.common.files import write_atomically

_LAYERS = ["to_q", "to_k", "to_v", "to_out.0"]
_ADAPTER_NAME = "dreambooth"

Captioned = Sequence[tuple[Image.Image, str]]


@dataclass(frozen=True, eq=False)
class _Examples:
    latents: Tensor
    embeddings: Tensor

    @classmethod
    @torch.no_grad()
    def of(cls, pipeline: Any, captioned: Captioned) -> "_Examples":
        latents, embeddings = [], []
        for picture, caption in captioned:
            pixels = pipeline.image_processor.preprocess(picture).to(
                pipeline.device, pipeline.dtype
            )
            latents.append(pipeline.vae.encode(pixels).latent_dist.mode())
            embeddings.append(pipeline.encode_prompt(caption, pipeline.device, 1, False)[0])
        scale = pipeline.vae.config.scaling_factor
        return cls(torch.cat(latents).float() * scale, torch.cat(embeddings))


def train_adapter(
    pipeline: Any,
    instance: Captioned,
    prior: Captioned,
    tuning: Tuning,
    steps: int,
    prior_weight: float,
    out: Path,
    watch: Callable[[int], None],
) -> None:
    """Trains a LoRA adapter, and saves it in `out`.

    Half of each batch shows the person, and half shows the base model's own pictures of people. The
    loss is DreamBooth's: the denoising MSE of the first, plus `prior_weight` times the second's.
    """
    unet = pipeline.unet
    halves = [_Examples.of(pipeline, part) for part in (instance, prior) if part]
    scheduler: Any = DDPMScheduler.from_config(pipeline.scheduler.config)
    torch.manual_seed(0)
    config = LoraConfig(r=tuning.rank, lora_alpha=tuning.rank, target_modules=_LAYERS)
    unet.add_adapter(config, _ADAPTER_NAME)
    try:
        trainable = [parameter for parameter in unet.parameters() if parameter.requires_grad]
        for parameter in trainable:
            parameter.data = parameter.data.float()
        optimiser = torch.optim.AdamW(trainable, fused=True)
        device, is_half = pipeline.device.type, unet.dtype == torch.float16
        scaler = torch.GradScaler(device, enabled=is_half)
        for step in range(steps):
            watch(step)
            picks = [(half, torch.randint(len(half.latents), (tuning.batch,))) for half in halves]
            clean = torch.cat([half.latents[rows] for half, rows in picks])
            text = torch.cat([half.embeddings[rows] for half, rows in picks])
            noise = torch.randn(clean.shape).to(clean)
            timesteps = torch.randint(len(scheduler.alphas_cumprod), (len(clean),)).to(clean.device)
            is_velocity = scheduler.config.prediction_type == "v_prediction"
            target = scheduler.get_velocity(clean, noise, timesteps) if is_velocity else noise
            with torch.autocast(device, torch.float16, enabled=is_half):
                noisy = scheduler.add_noise(clean, noise, timesteps)
                predicted = unet(noisy, timesteps, text).sample
            lr_factor = np.interp(step / steps, (0, 0.05, 0.6, 1), (0.1, 1, 1, 0.1))
            optimiser.param_groups[0]["lr"] = tuning.learning_rate * float(lr_factor)
            optimiser.zero_grad()
            errors = (predicted.float() - target).square().view(len(halves), -1).mean(1)
            scaler.scale(errors[0] + prior_weight * errors[1:].sum()).backward()
            scaler.unscale_(optimiser)
            torch.nn.utils.clip_grad_norm_(trainable, 1)
            scaler.step(optimiser)
            scaler.update()
        weights = get_peft_model_state_dict(unet, adapter_name=_ADAPTER_NAME)
    finally:
        pipeline.unload_lora_weights()
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise Diverged("Fine-tuning gave NaN. Lower tuning.learning_rate.")
    write_atomically(out, save({f"unet.{name}": tensor.cpu() for name, tensor in weights.items()}))
