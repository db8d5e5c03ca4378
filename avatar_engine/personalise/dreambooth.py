"""DreamBooth (Ruiz et al., 2022) as a LoRA adapter, with prior preservation."""

import io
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
from torch import Tensor, nn

from avatar_engine.distil.run import Cancelled
from avatar_engine.distil.snapshots import read_checkpoint
from avatar_engine.guidance.prompts import token_windows
from avatar_engine.presets import Tuning
from models.common.errors import Diverged
from models.common.files import write_atomically

CHECKPOINT_EVERY = 50
_LAYERS = {
    "unet": ["to_q", "to_k", "to_v", "to_out.0"],
    "text_encoder": ["q_proj", "k_proj", "v_proj", "out_proj"],
}
_ADAPTER_NAME = "dreambooth"

Captioned = Sequence[tuple[Image.Image, str]]


@dataclass(frozen=True, eq=False)
class _Examples:
    latents: Tensor
    tokens: Tensor

    @classmethod
    @torch.no_grad()
    def of(cls, pipeline: Any, captioned: Captioned) -> "_Examples":
        latents, tokens = [], []
        for picture, caption in captioned:
            pixels = pipeline.image_processor.preprocess(picture).to(
                pipeline.device, pipeline.dtype
            )
            latents.append(pipeline.vae.encode(pixels).latent_dist.mode())
            tokens.append(token_windows(pipeline.tokenizer, caption)[0])
        scale = pipeline.vae.config.scaling_factor
        return cls(torch.cat(latents).float() * scale, torch.stack(tokens).to(pipeline.device))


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
    """Trains a LoRA adapter, and saves it in `out`. The same call resumes from a checkpoint.

    Half of each batch shows the person, and half shows the base model's own pictures of people. The
    loss is DreamBooth's: the denoising MSE of the first, plus `prior_weight` times the second's.
    """
    halves = [_Examples.of(pipeline, part) for part in (instance, prior) if part]
    names = list(_LAYERS) if tuning.text_encoder else ["unet"]
    networks = {name: getattr(pipeline, name) for name in names}
    torch.manual_seed(0)
    try:
        for name, network in networks.items():
            config = LoraConfig(r=tuning.rank, lora_alpha=tuning.rank, target_modules=_LAYERS[name])
            network.add_adapter(config, _ADAPTER_NAME)
        parameters = nn.ModuleList(networks.values()).parameters()
        trainable = [parameter for parameter in parameters if parameter.requires_grad]
        trainer = _Trainer(pipeline, trainable, out.with_name("checkpoint.pt"))
        trainer.train(halves, tuning, steps, prior_weight, watch)
        weights = {
            f"{name}.{key}": tensor.cpu()
            for name, network in networks.items()
            for key, tensor in get_peft_model_state_dict(network, None, _ADAPTER_NAME).items()
        }
    finally:
        pipeline.unload_lora_weights()
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        trainer.checkpoint.unlink(missing_ok=True)
        raise Diverged("Fine-tuning gave NaN. Lower tuning.learning_rate.")
    write_atomically(out, save(weights))
    trainer.checkpoint.unlink(missing_ok=True)


class _Trainer:
    def __init__(self, pipeline: Any, trainable: list[nn.Parameter], checkpoint: Path) -> None:
        for parameter in trainable:
            parameter.data = parameter.data.float()
        self._pipeline, self._trainable = pipeline, nn.ParameterList(trainable)
        self.checkpoint = checkpoint
        self._scheduler: Any = DDPMScheduler.from_config(pipeline.scheduler.config)
        self._is_half = pipeline.unet.dtype == torch.float16
        self._optimiser = torch.optim.AdamW(trainable, fused=True)
        self._scaler = torch.GradScaler(pipeline.device.type, enabled=self._is_half)
        self._stateful: list[Any] = [self._trainable, self._optimiser, self._scaler]

    def train(
        self,
        halves: list[_Examples],
        tuning: Tuning,
        steps: int,
        prior_weight: float,
        watch: Callable[[int], None],
    ) -> None:
        for step in range(self._restore(), steps):
            try:
                watch(step)
            except Cancelled:
                self._save(step)
                raise
            if step and step % CHECKPOINT_EVERY == 0:
                self._save(step)
            lr_factor = np.interp(step / steps, (0, 0.05, 0.6, 1), (0.1, 1, 1, 0.1))
            self._optimiser.param_groups[0]["lr"] = tuning.learning_rate * float(lr_factor)
            self._optimiser.zero_grad()
            errors = self._errors(halves, tuning.batch, step)
            self._scaler.scale(errors[0] + prior_weight * errors[1:].sum()).backward()
            self._scaler.unscale_(self._optimiser)
            nn.utils.clip_grad_norm_(self._trainable, 1)
            self._scaler.step(self._optimiser)
            self._scaler.update()

    def _errors(self, halves: list[_Examples], batch: int, step: int) -> Tensor:
        """Returns each half's MSE. The step seeds the batch, so a resumed run draws the same."""
        pipeline, scheduler = self._pipeline, self._scheduler
        rng = torch.Generator().manual_seed(step)
        picks = [torch.randint(len(half.latents), (batch,), generator=rng) for half in halves]
        clean = torch.cat([half.latents[rows] for half, rows in zip(halves, picks, strict=True)])
        tokens = torch.cat([half.tokens[rows] for half, rows in zip(halves, picks, strict=True)])
        noise = torch.randn(clean.shape, generator=rng).to(clean)
        timesteps = torch.randint(len(scheduler.alphas_cumprod), (len(clean),), generator=rng)
        timesteps = timesteps.to(clean.device)
        is_velocity = scheduler.config.prediction_type == "v_prediction"
        target = scheduler.get_velocity(clean, noise, timesteps) if is_velocity else noise
        noisy = scheduler.add_noise(clean, noise, timesteps).to(pipeline.unet.dtype)
        with torch.autocast(pipeline.device.type, torch.float16, enabled=self._is_half):
            predicted = pipeline.unet(noisy, timesteps, pipeline.text_encoder(tokens)[0]).sample
        return (predicted.float() - target).square().view(len(halves), -1).mean(1)

    def _save(self, step: int) -> None:
        data = io.BytesIO()
        torch.save({"step": step, "states": [part.state_dict() for part in self._stateful]}, data)
        write_atomically(self.checkpoint, data.getvalue())

    def _restore(self) -> int:
        """Loads the checkpoint if there is one, and returns the step to go on from."""
        if not self.checkpoint.is_file():
            return 0
        saved = read_checkpoint(self.checkpoint)
        for part, state in zip(self._stateful, saved["states"], strict=True):
            if state:  # A scaler has none in full precision, where the run may have begun.
                part.load_state_dict(state)
        return int(saved["step"])
