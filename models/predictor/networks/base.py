"""What training needs of any network."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.tags.schema import UNANSWERED, Codes, Schema
from models.tags.table import TagTable

IMPOSSIBLE = -1e4
"""The logit of padding. It is finite so that a zero share of it is no NaN."""
_VISIBILITY_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Targets:
    shares: Tensor
    """[photos, attributes, options]. All zero for a missing tag, which masks it."""
    visible: Tensor
    """[photos, attributes]: the share of annotators who could see it."""
    asked: Tensor
    """[photos, attributes]: 1 where `visible` says anything, else 0."""

    def take(self, rows: Tensor, device: torch.device | None = None) -> "Targets":
        return Targets(*(getattr(self, field.name)[rows].to(device) for field in fields(self)))


def real_options(schema: Schema) -> Tensor:
    """[attributes, options]: False for the padding."""
    sizes = torch.tensor([len(attribute.options) for attribute in schema.attributes])
    return torch.arange(int(sizes.max())) < sizes[:, None]


def make_targets(schema: Schema, tags: Codes, votes: TagTable | None = None) -> Targets:
    """The tags, softened to vote shares. A tag that the votes alone would not give stays hard:
    it is a reviewer's verdict."""
    shares = (tags[..., None] == np.arange(real_options(schema).shape[1])).astype(np.float32)
    visible = (tags >= 0).astype(np.float32)
    if votes is not None:
        for column, codes in enumerate(tags.T):
            counts, unseen = votes.votes(column), votes.unknown_votes(column)
            seen, leaders = counts.sum(axis=1), counts == counts.max(axis=1, keepdims=True)
            elected = (codes == counts.argmax(axis=1)) & (leaders.sum(axis=1) == 1)
            shares[elected, column, : counts.shape[1]] = counts[elected] / seen[elected, None]
            agreed = np.where(codes >= 0, seen > unseen, unseen > seen)
            visible[agreed, column] = seen[agreed] / (seen + unseen)[agreed]
    asked = (tags != UNANSWERED).astype(np.float32)
    return Targets(*map(torch.from_numpy, (shares, visible, asked)))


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
