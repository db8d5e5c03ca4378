"""Tags come in company: coily sides with a coily top, a bun with hair that is pulled back.

Heads judge each attribute alone. This asks which training photos' tags fit a photo's probabilities
as a whole, and moves the probabilities towards those tags.
"""

import torch
from torch import Tensor, nn

from models.predictor.training.targets import Targets
from models.tags.schema import Schema

_MOST_TAG_SETS = 1000
_TAG_NOISE = 0.1
_TRUST = 0.5
_PHOTOS_FOR_HALF_TRUST = 100


class Cooccurrence(nn.Module):
    tag_sets: Tensor
    log_counts: Tensor
    rates: Tensor
    weighted: Tensor

    def __init__(self, schema: Schema, targets: Targets) -> None:
        super().__init__()
        weighted = torch.from_numpy(schema.weighted).float()
        known = targets.shares.sum(-1) * weighted > 0
        codes = torch.where(known, targets.shares.argmax(-1), -1)
        tag_sets, counts = codes.unique(dim=0, return_counts=True)
        commonest = counts.argsort(descending=True, stable=True)[:_MOST_TAG_SETS]
        options = torch.arange(targets.shares.shape[-1])
        # [attributes, options, tag sets]
        self.register_buffer(
            "tag_sets", (tag_sets[commonest].T[:, None] == options[:, None]).float()
        )
        self.register_buffer("log_counts", counts[commonest].log())
        rates = targets.shares.sum(0) + 0.5
        self.register_buffer("rates", rates / rates.sum(-1, keepdim=True))
        self.register_buffer("weighted", weighted[:, None])
        self.trust = _TRUST * len(codes) / (len(codes) + _PHOTOS_FOR_HALF_TRUST)

    def forward(self, probabilities: Tensor) -> Tensor:
        """[photos, attributes, options] → the same"""
        # The tag sets bring their own base rates, so half of the heads' are taken out.
        evidence = probabilities / self.rates.sqrt()
        evidence = evidence / (evidence * self.rates).sum(-1, keepdim=True)
        fit = 1 + (1 - _TAG_NOISE) * ((evidence - 1).transpose(0, 1) @ self.tag_sets)
        belief = (fit.log().sum(0) + self.log_counts).softmax(-1)
        votes = (self.tag_sets @ belief.T).permute(2, 0, 1) + 1e-3 * probabilities
        shares = votes / votes.sum(-1, keepdim=True)
        return probabilities + self.trust * self.weighted * (shares - probabilities)
