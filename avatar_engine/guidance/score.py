"""Score distillation sampling (Poole et al., 2023), as in the paper's equation 3."""

from collections.abc import Mapping
from typing import Protocol

import torch
from torch import Tensor

from avatar_engine.guidance.shots import Shot


class Denoiser(Protocol):
    alphas_cumprod: Tensor
    """The noise schedule's ᾱ at each timestep."""

    def encode(self, picture: Tensor) -> Tensor:
        """Maps a picture [1, RGB, size, size] from 0 to 1 to latents, differentiably."""

    def predict_noise(self, noisy: Tensor, timestep: int, shot: Shot) -> Tensor:
        """Returns the predicted noise ε̂, with all guidance applied."""


Denoisers = Mapping[str, Denoiser]
"""A denoiser for each `Shot.part`: the dual models of the paper's section 3.3."""


def score_gradient(
    denoiser: Denoiser, latents: Tensor, shot: Shot, timestep_fraction: float, seed: int
) -> Tensor:
    """Returns the SDS loss's gradient with respect to the latents z.

    z_t = √ᾱ z + √(1 − ᾱ) ε
    gradient = w(t) (ε̂(z_t, t) − ε),  with w(t) = 1 − ᾱ
    """
    timestep = round(timestep_fraction * (len(denoiser.alphas_cumprod) - 1))
    alpha_cumprod = float(denoiser.alphas_cumprod[timestep])
    noise = torch.randn(latents.shape, generator=torch.Generator().manual_seed(seed)).to(latents)
    with torch.no_grad():
        noisy = alpha_cumprod**0.5 * latents + (1 - alpha_cumprod) ** 0.5 * noise
        return (1 - alpha_cumprod) * (denoiser.predict_noise(noisy, timestep, shot) - noise)
