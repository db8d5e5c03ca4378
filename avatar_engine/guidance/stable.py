"""Stable Diffusion, through diffusers, as a denoiser."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from avatar_engine.geometry.arrays import Floats
from avatar_engine.guidance.openpose import pose_picture
from avatar_engine.guidance.prompts import guidance_embeddings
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
        """Several denoisers may use the same networks, each with its own LoRA adapter."""
        self._adapter = adapter
        self._pipeline, self._controlnet = networks.pipeline, networks.controlnet
        self._prompt, self._keypoints, self._settings = prompt, keypoints, settings
        self._embeddings: dict[str, Tensor] = {}
        self.alphas_cumprod = self._pipeline.scheduler.alphas_cumprod

    def encode(self, picture: Tensor) -> Tensor:
        vae = self._pipeline.vae
        latents = vae.encode((2 * picture - 1).to(vae.dtype)).latent_dist.mode()
        return latents.float() * vae.config.scaling_factor

    @torch.no_grad()
    def predict_noise(self, noisy: Tensor, timestep: int, shot: Shot) -> Tensor:
        """Predicts noise with classifier-free guidance at the scale s, as diffusers' pipeline does.

            guided = negative + s × (conditional − negative)

        For a model that predicts v, ε = √ᾱ v + √(1 − ᾱ) z_t, as in diffusers' DDIMScheduler.
        """
        unet, settings = self._pipeline.unet, self._settings
        if self._adapter and unet.active_adapters() != [self._adapter]:
            self._pipeline.set_adapters(self._adapter)
        inputs = noisy.to(unet.dtype).expand(2, -1, -1, -1), timestep, self._embedded(shot)
        control = {}
        if self._controlnet is not None and settings.pose_control:
            size = noisy.shape[-1] * self._pipeline.vae_scale_factor
            pose = torch.from_numpy(np.array(pose_picture(self._keypoints, shot.camera, size)))
            pose = (pose.to(noisy).permute(2, 0, 1) / 255).to(unet.dtype).expand(2, -1, -1, -1)
            down, middle = self._controlnet(*inputs, pose, settings.pose_control, return_dict=False)
            control = {
                "down_block_additional_residuals": down,
                "mid_block_additional_residual": middle,
            }
        noise = unet(*inputs, **control).sample.float()
        alpha_cumprod = float(self.alphas_cumprod[timestep])
        signal, sigma = alpha_cumprod**0.5, (1 - alpha_cumprod) ** 0.5
        if self._pipeline.scheduler.config.prediction_type == "v_prediction":
            noise = signal * noise + sigma * noisy
        negative, conditional = noise.chunk(2)
        guided = negative + settings.guidance_scale * (conditional - negative)
        # Guidance rescale gives the predicted picture x₀ its unguided spread back, as MVDream does
        # (Shi et al., 2023). On ε, where a sampler has it, it would only scale the gradient.
        picture, unguided = ((noisy - sigma * one) / signal for one in (guided, conditional))
        excess = picture * (1 - unguided.std() / (picture.std() + 1e-8))
        return guided + settings.guidance_rescale * excess * signal / sigma

    def _embedded(self, shot: Shot) -> Tensor:
        if (text := shot_prompt(self._prompt, shot)) not in self._embeddings:
            self._embeddings[text] = guidance_embeddings(self._pipeline, text, NEGATIVE)
        return self._embeddings[text]
