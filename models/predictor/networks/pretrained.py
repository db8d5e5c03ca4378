"""Backbones as PyTorch modules that take the framing's pixels."""

from typing import Any

import timm
import torch
from torch import Tensor, nn

from models.predictor.backbones import Backbone


class Pretrained(nn.Module):
    model: Any
    mean: Tensor
    spread: Tensor

    def __init__(self, backbone: Backbone, **options: Any) -> None:
        super().__init__()
        self.model = timm.create_model(
            backbone.name,
            pretrained=True,
            pretrained_cfg_overlay={"file": backbone.download()},
            num_classes=0,
            **options,
        )
        settings: Any = self.model.pretrained_cfg
        self.register_buffer("mean", 255 * torch.tensor(settings["mean"]))
        self.register_buffer("spread", 255 * torch.tensor(settings["std"]))

    def normalised(self, pixels: Tensor) -> Tensor:
        """uint8 [photos, height, width, RGB] → [photos, RGB, height, width]"""
        return ((pixels.float() - self.mean) / self.spread).permute(0, 3, 1, 2)

    def forward(self, pixels: Tensor) -> Tensor:
        """→ [photos, channels]"""
        return self.model(self.normalised(pixels))


class PatchFeatures(Pretrained):
    """A frozen vision transformer."""

    def __init__(self, backbone: Backbone, width: int, height: int) -> None:
        super().__init__(backbone, img_size=(height, width))
        self.eval().requires_grad_(False)

    def forward(self, pixels: Tensor) -> Tensor:
        """→ [photos, depths, patches, channels], from the last block and the one before."""
        depths = self.model.forward_intermediates(
            self.normalised(pixels), indices=2, norm=True, output_fmt="NLC", intermediates_only=True
        )
        return torch.stack(depths[::-1], dim=1)
