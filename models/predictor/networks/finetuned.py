"""The paper's network: a backbone trained whole, with a linear head per attribute."""

import torch
from torch import Tensor, nn

from models.predictor.backbones import Backbone
from models.predictor.networks.base import Logits, Network
from models.predictor.networks.pretrained import Pretrained
from models.predictor.training.losses import IMPOSSIBLE, squared_error
from models.predictor.training.targets import Targets
from models.tags.schema import Schema


class FineTuned(Network):
    """An ordinal attribute is one number, its *level*, in the place of its first option."""

    ordinal: Tensor
    numbers: Tensor
    mean_level: Tensor

    def __init__(self, schema: Schema, targets: Targets, backbone: Backbone) -> None:
        super().__init__(schema, targets)
        self.backbone = Pretrained(backbone).to(memory_format=torch.channels_last)
        self.heads = nn.Linear(self.backbone.model.num_features, self.base_rates.numel())
        counts = targets.shares.sum(0)
        self.register_buffer("ordinal", torch.tensor([a.is_ordinal for a in schema.attributes]))
        self.register_buffer("numbers", torch.arange(counts.shape[1], dtype=torch.float32))
        self.register_buffer("mean_level", counts @ self.numbers / counts.sum(1).clamp(min=1))

    def forward(self, pixels: Tensor) -> Tensor:
        return self.heads(self.backbone(pixels)).float().view(1, -1, *self.base_rates.shape)

    def logits(self, outputs: Tensor) -> Logits:
        """A level becomes a bell curve over the options, whose width calibration then sets."""
        plain = super().logits(outputs)
        bell = -(self._levels(outputs)[..., None] - self.numbers).square()
        bell = bell.masked_fill(~self.real, IMPOSSIBLE)
        return Logits(torch.where(self.ordinal[:, None], bell, plain.options), plain.visibility)

    def option_loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        nominal = super().option_loss(outputs, targets)
        return torch.where(self.ordinal, squared_error(self._levels(outputs), targets), nominal)

    def _levels(self, outputs: Tensor) -> Tensor:
        return outputs[..., 0] + self.mean_level
