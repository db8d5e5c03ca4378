"""Score distillation: equation 3 of the paper."""

from collections.abc import Mapping
from typing import Protocol

import torch
from torch import Tensor

from avatar_engine.guidance.shots import Shot


class Denoiser(Protocol):
    signal_shares: Tensor
    """ᾱ at each timestep."""

    def encode(self, picture: Tensor) -> Tensor:
        """[1, RGB, size, size] from 0 to 1 → latents, differentiably"""

    def predict_noise(self, noisy: Tensor, timestep: int, shot: Shot) -> Tensor:
        """ε, with all guidance applied."""


Denoisers = Mapping[str, Denoiser]
"""One for each `Shot.part`."""


def score_gradient(
    denoiser: Denoiser, latents: Tensor, shot: Shot, timestep_share: float, seed: int
) -> Tensor:
    """w(t) (ε̂ − ε), with w = 1 − ᾱ. The latents should move against it."""
    timestep = round(timestep_share * (len(denoiser.signal_shares) - 1))
    signal = float(denoiser.signal_shares[timestep])
    noise = torch.randn(latents.shape, generator=torch.Generator().manual_seed(seed)).to(latents)
    with torch.no_grad():
        noisy = signal**0.5 * latents + (1 - signal) ** 0.5 * noise
        return (1 - signal) * (denoiser.predict_noise(noisy, timestep, shot) - noise)
