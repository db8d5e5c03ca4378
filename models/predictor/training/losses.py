"""Losses, each [..., photos, attributes] and zero where the tag is missing."""

import torch
from torch import Tensor
from torch.nn import functional

from models.predictor.training.targets import Targets

IMPOSSIBLE = -1e4
"""The logit of padding. It is finite so that a zero share of it is no NaN."""


def cross_entropy(logits: Tensor, targets: Targets) -> Tensor:
    """From logits [..., photos, attributes, options]."""
    return -(logits.log_softmax(-1) * targets.shares).sum(-1)


def squared_error(levels: Tensor, targets: Targets) -> Tensor:
    """The paper's loss for ordinal attributes, from option numbers [..., photos, attributes]."""
    options = torch.arange(targets.shares.shape[-1], device=levels.device)
    return ((levels[..., None] - options).square() * targets.shares).sum(-1)


def visibility_loss(logits: Tensor, targets: Targets) -> Tensor:
    """From logits [..., photos, attributes]."""
    return targets.asked * functional.binary_cross_entropy_with_logits(
        logits, targets.visible.expand_as(logits), reduction="none"
    )
