"""What a network should answer for each photo. Options are padded to the longest attribute's."""

from dataclasses import dataclass, fields

import numpy as np
import torch
from torch import Tensor

from models.tags.schema import UNANSWERED, Codes, Schema
from models.tags.table import TagTable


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
