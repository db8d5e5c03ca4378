"""What training needs of any network."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from models.predictor.training.losses import IMPOSSIBLE, cross_entropy, visibility_loss
from models.predictor.training.targets import Targets, real_options
from models.tags.schema import Schema

_VISIBILITY_WEIGHT = 0.5


class Logits(NamedTuple):
    options: Tensor
    """[members, photos, attributes, options]"""
    visibility: Tensor
    """[members, photos, attributes]"""


class Network(nn.Module):
    """`forward` gives [members, photos, attributes, options + 1]; the last is for visibility."""

    real: Tensor
    base_rates: Tensor

    def __init__(self, schema: Schema, targets: Targets) -> None:
        super().__init__()
        self.register_buffer("real", real_options(schema))
        seen = (targets.visible * targets.asked).sum(0)
        odds = (seen + 0.5) / (targets.asked.sum(0) - seen + 0.5)
        # Outputs start from how common each answer is, so that no step is spent on learning it.
        rates = torch.cat([targets.shares.sum(0) + 0.5, odds[:, None]], dim=1)
        self.register_buffer("base_rates", rates.log())

    def chances(self, photos: int, device: torch.device) -> tuple[Tensor, ...]:
        """What is random in a training step, by photo: `forward`'s further arguments."""
        return ()

    def logits(self, outputs: Tensor) -> Logits:
        outputs = outputs + self.base_rates
        return Logits(outputs[..., :-1].masked_fill(~self.real, IMPOSSIBLE), outputs[..., -1])

    def option_loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        return cross_entropy(self.logits(outputs).options, targets)

    def loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        """→ [members, photos]"""
        visibility = visibility_loss(self.logits(outputs).visibility, targets)
        return (self.option_loss(outputs, targets) + _VISIBILITY_WEIGHT * visibility).mean(-1)
