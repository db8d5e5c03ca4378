"""Stable Diffusion, through diffusers, as a denoiser."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from avatar_engine.geometry.arrays import Floats
from avatar_engine.guidance.openpose import pose_picture
from avatar_engine.guidance.shots import NEGATIVE, Shot, shot_prompt
from avatar_engine.presets import Settings


@dataclass(frozen=True)
class Networks:
    pipeline: Any
    """A StableDiffusionPipeline."""
    controlnet: Any = None


class StableDenoiser:
    def __init__(
        self,
        networks: Networks,
        prompt: str,
        keypoints: Mapping[str, Floats],
        settings: Settings,
        adapter: str | None = None,
    ) -> None:
        """Denoisers may share their networks, each with its own LoRA adapter."""
        self._adapter = adapter
        self._pipeline, self._controlnet = networks.pipeline, networks.controlnet
        self._prompt, self._keypoints, self._settings = prompt, keypoints, settings
        self._embeddings: dict[str, Tensor] = {}
        self.signal_shares = self._pipeline.scheduler.alphas_cumprod

    def encode(self, picture: Tensor) -> Tensor:
        vae = self._pipeline.vae
        latents = vae.encode((2 * picture - 1).to(vae.dtype)).latent_dist.mode()
        return latents.float() * vae.config.scaling_factor

    @torch.no_grad()
    def predict_noise(self, noisy: Tensor, timestep: int, shot: Shot) -> Tensor:
        unet, settings = self._pipeline.unet, self._settings
        inputs = noisy.to(unet.dtype).expand(2, -1, -1, -1), timestep, self._embedded(shot)
        control = {}
        if self._adapter and unet.active_adapters() != [self._adapter]:
            unet.set_adapter(self._adapter)
        if self._controlnet is not None and settings.pose_control:
            size = noisy.shape[-1] * self._pipeline.vae_scale_factor
            pose = torch.from_numpy(np.array(pose_picture(self._keypoints, shot.camera, size)))
            pose = (pose.to(noisy).permute(2, 0, 1) / 255).to(unet.dtype).expand(2, -1, -1, -1)
            down, middle = self._controlnet(*inputs, pose, settings.pose_control, return_dict=False)
            control = {
                "down_block_additional_residuals": down,
                "mid_block_additional_residual": middle,
            }
        without, given = unet(*inputs, **control).sample.float().chunk(2)
        guided = without + settings.guidance_scale * (given - without)
        # Lin et al. (2023): strong guidance overexposes unless its spread is brought back.
        guided = guided.lerp(guided * given.std() / guided.std(), settings.guidance_rescale)
        if self._pipeline.scheduler.config.prediction_type == "epsilon":
            return guided
        signal = float(self.signal_shares[timestep])
        return signal**0.5 * guided + (1 - signal) ** 0.5 * noisy

    def _embedded(self, shot: Shot) -> Tensor:
        """→ [the negative prompt and the shot's, tokens, channels]"""
        if (text := shot_prompt(self._prompt, shot)) not in self._embeddings:
            given, without = self._pipeline.encode_prompt(
                text, self._pipeline.device, 1, True, NEGATIVE
            )
            self._embeddings[text] = torch.cat([without, given])
        return self._embeddings[text]
