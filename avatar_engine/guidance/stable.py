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
        negative, conditional = unet(*inputs, **control).sample.float().chunk(2)
        guided = negative + settings.guidance_scale * (conditional - negative)
        # Guidance rescale (Lin et al., 2023, section 3.4) restores the standard deviation.
        guided = guided.lerp(guided * conditional.std() / guided.std(), settings.guidance_rescale)
        if self._pipeline.scheduler.config.prediction_type == "epsilon":
            return guided
        alpha_cumprod = float(self.alphas_cumprod[timestep])
        return alpha_cumprod**0.5 * guided + (1 - alpha_cumprod) ** 0.5 * noisy

    def _embedded(self, shot: Shot) -> Tensor:
        """Returns the embeddings of the negative prompt and the shot's: [2, tokens, channels]."""
        if (text := shot_prompt(self._prompt, shot)) not in self._embeddings:
            conditional, negative = self._pipeline.encode_prompt(
                text, self._pipeline.device, 1, True, NEGATIVE
            )
            self._embeddings[text] = torch.cat([negative, conditional])
        return self._embeddings[text]
