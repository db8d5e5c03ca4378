"""What all the networks have in common: their targets, their losses and their outputs.

Every attribute's options are padded to the length of the longest attribute's.
"""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.tags.schema import UNANSWERED, Codes, Schema
from models.tags.table import TagTable

PADDING_LOGIT = -1e4
"""It is finite, so that multiplying it by a target of zero gives no NaN."""
_VISIBILITY_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Targets:
    distribution: Tensor
    """The soft labels: [photos, attributes, options]. A missing tag is all zeros."""
    visible: Tensor
    """The fraction of annotators who could see each attribute: [photos, attributes]."""
    asked: Tensor
    """The mask of `visible`, which is 0 where nobody answered: [photos, attributes]."""

    def take(self, rows: Tensor, device: torch.device | None = None) -> "Targets":
        return Targets(*(getattr(self, field.name)[rows].to(device) for field in fields(self)))


def option_mask_of(schema: Schema) -> Tensor:
    """Returns [attributes, options], which is True for an option and False for padding."""
    sizes = torch.tensor([len(attribute.options) for attribute in schema.attributes])
    return torch.arange(int(sizes.max())) < sizes[:, None]


def make_targets(schema: Schema, tags: Codes, votes: TagTable | None = None) -> Targets:
    """Turns tags into soft labels, by the fraction of the votes that each option got.

    A tag that the votes alone would not give is a reviewer's verdict, and stays one-hot.
    """
    distribution = (tags[..., None] == np.arange(option_mask_of(schema).shape[1])).astype(
        np.float32
    )
    visible = (tags >= 0).astype(np.float32)
    if votes is not None:
        for column, codes in enumerate(tags.T):
            counts, unseen = votes.votes(column), votes.unknown_votes(column)
            seen, leaders = counts.sum(axis=1), counts == counts.max(axis=1, keepdims=True)
            is_plurality = (codes == counts.argmax(axis=1)) & (leaders.sum(axis=1) == 1)
            distribution[is_plurality, column, : counts.shape[1]] = (
                counts[is_plurality] / seen[is_plurality, None]
            )
            agreed = np.where(codes >= 0, seen > unseen, unseen > seen)
            visible[agreed, column] = seen[agreed] / (seen + unseen)[agreed]
    asked = (tags != UNANSWERED).astype(np.float32)
    return Targets(*map(torch.from_numpy, (distribution, visible, asked)))


def cross_entropy(logits: Tensor, targets: Targets) -> Tensor:
    """Maps logits [..., photos, attributes, options] to losses [..., photos, attributes]."""
    return -(logits.log_softmax(-1) * targets.distribution).sum(-1)


def squared_error(levels: Tensor, targets: Targets) -> Tensor:
    """Returns the L2 loss of ordinal attributes (the paper's section 3.4).

    `levels` are predicted option numbers, and the result has their shape: [..., photos,
    attributes].
    """
    options = torch.arange(targets.distribution.shape[-1], device=levels.device)
    return ((levels[..., None] - options).square() * targets.distribution).sum(-1)


def visibility_loss(logits: Tensor, targets: Targets) -> Tensor:
    """Returns the masked binary cross-entropy of logits [..., photos, attributes]."""
    return targets.asked * functional.binary_cross_entropy_with_logits(
        logits, targets.visible.expand_as(logits), reduction="none"
    )


class Logits(NamedTuple):
    options: Tensor
    """The logit of each option: [members, photos, attributes, options]."""
    visibility: Tensor
    """The logit of each attribute's being visible: [members, photos, attributes]."""


class Network(nn.Module):
    """An ensemble. `forward` gives [members, photos, attributes, options + 1].

    The last output of each attribute is the logit of its being visible.
    """

    option_mask: Tensor
    base_rates: Tensor

    def __init__(self, schema: Schema, targets: Targets) -> None:
        super().__init__()
        self.register_buffer("option_mask", option_mask_of(schema))
        seen = (targets.visible * targets.asked).sum(0)
        odds = (seen + 0.5) / (targets.asked.sum(0) - seen + 0.5)
        # Outputs start from how common each answer is, so that no step is spent on learning it.
        rates = torch.cat([targets.distribution.sum(0) + 0.5, odds[:, None]], dim=1)
        self.register_buffer("base_rates", rates.log())

    def dropout_masks(self, photos: int, device: torch.device) -> tuple[Tensor, ...]:
        """Draws `forward`'s random arguments for a batch, with a row for each photo.

        They are drawn outside `forward`, so that a batch can be split between processes and still
        get the same masks.
        """
        return ()

    def logits(self, outputs: Tensor) -> Logits:
        outputs = outputs + self.base_rates
        return Logits(
            outputs[..., :-1].masked_fill(~self.option_mask, PADDING_LOGIT), outputs[..., -1]
        )

    def option_loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        return cross_entropy(self.logits(outputs).options, targets)

    def loss(self, outputs: Tensor, targets: Targets) -> Tensor:
        """Returns the mean over the attributes of both losses: [members, photos]."""
        visibility = visibility_loss(self.logits(outputs).visibility, targets)
        return (self.option_loss(outputs, targets) + _VISIBILITY_WEIGHT * visibility).mean(-1)
