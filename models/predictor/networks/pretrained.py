"""timm's backbones as modules that take a framing's pixels, frozen or fine-tuned."""

from typing import Any

import timm
import torch
from torch import Tensor, nn

from models.predictor.networks.base import PADDING_LOGIT, Logits, Network, Targets, squared_error
from models.tags.schema import Schema
from models.vision.encoding.backbones import Backbone


class Pretrained(nn.Module):
    model: Any
    mean: Tensor
    std: Tensor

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
        self.register_buffer("std", 255 * torch.tensor(settings["std"]))

    def normalised(self, pixels: Tensor) -> Tensor:
        """Maps uint8 [photos, height, width, RGB] to standardised [photos, RGB, height, width]."""
        return ((pixels.float() - self.mean) / self.std).permute(0, 3, 1, 2)

    def forward(self, pixels: Tensor) -> Tensor:
        """Returns pooled features: [photos, channels]."""
        return self.model(self.normalised(pixels))


class PatchFeatures(Pretrained):
    """A frozen vision transformer."""

    blocks = [-2, -1]

    def __init__(self, backbone: Backbone, width: int, height: int) -> None:
        super().__init__(backbone, img_size=(height, width))
        self.eval().requires_grad_(False)

    def forward(self, pixels: Tensor) -> Tensor:
        """Returns the patches of the `blocks`, last first: [photos, blocks, patches, channels]."""
        depths = self.model.forward_intermediates(
            self.normalised(pixels),
            indices=self.blocks,
            norm=True,
            output_fmt="NLC",
            intermediates_only=True,
        )
        return torch.stack(depths[::-1], dim=1)


class FineTuned(Network):
    """The paper's network (section 3.4): a backbone trained whole, with a linear head per
    attribute.

    An ordinal attribute is regressed as one number, its *level*, which is its first output.
    """

    ordinal: Tensor
    option_numbers: Tensor
    mean_level: Tensor

    def __init__(self, schema: Schema, targets: Targets, backbone: Backbone) -> None:
        super().__init__(schema, targets)
        self.backbone = Pretrained(backbone).to(memory_format=torch.channels_last)
        self.heads = nn.Linear(self.backbone.model.num_features, self.base_rates.numel())
        counts = targets.distribution.sum(0)
        self.register_buffer("ordinal", torch.tensor([a.is_ordinal for a in schema.attributes]))
        self.register_buffer("option_numbers", torch.arange(counts.shape[1], dtype=torch.float32))
        self.register_buffer(
            "mean_level", counts @ self.option_numbers / counts.sum(1).clamp(min=1)
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.heads(self.backbone(pixels)).float().view(1, -1, *self.base_rates.shape)

    def logits(self, outputs: Tensor) -> Logits:
        """Gives an ordinal option k the logit −(level − k)². Calibration then sets its scale."""
        plain = super().logits(outputs)
        bell = -(self._levels(outputs)[..., None] - self.option_numbers).square()
        bell = bell.masked_fill(~self.option_mask, PADDING_LOGIT)
        return Logits(torch.where(self.ordinal[:, None], bell, plain.options), plain.visibility)

    def option_loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        nominal = super().option_loss(outputs, targets)
        return torch.where(self.ordinal, squared_error(self._levels(outputs), targets), nominal)

    def _levels(self, outputs: Tensor) -> Tensor:
        return outputs[..., 0] + self.mean_level
