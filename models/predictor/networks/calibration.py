"""Turning a fitted network's logits into calibrated probabilities."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from models.predictor.networks.base import Network, Targets, cross_entropy, visibility_loss
from models.tags.schema import Schema

_MAX_TAG_SETS = 1000
_TAG_NOISE = 0.1
_MAX_MIXING = 0.5
_PHOTOS_FOR_HALF_MIXING = 100

_SCALES = torch.logspace(-3, 3, 61, base=2)
_SCALE_PRIOR_WEIGHT = 4.0
"""The weight of a penalty on log² of a scale, which keeps it near 1 where data is scarce."""


class Cooccurrence(nn.Module):
    """Adjusts the probabilities by which tags occur together, such as coily sides and a coily top.

    The heads judge each attribute alone. This takes the training photos' tag sets as a prior,
    computes a posterior over them with the heads' probabilities as evidence, and mixes its
    marginals into those probabilities. The model is tagbooth's own.
    """

    tag_sets: Tensor
    log_counts: Tensor
    rates: Tensor
    weighted: Tensor

    def __init__(self, schema: Schema, targets: Targets) -> None:
        super().__init__()
        weighted = torch.from_numpy(schema.weighted).float()
        known = targets.distribution.sum(-1) * weighted > 0
        codes = torch.where(known, targets.distribution.argmax(-1), -1)
        tag_sets, counts = codes.unique(dim=0, return_counts=True)
        commonest = counts.argsort(descending=True, stable=True)[:_MAX_TAG_SETS]
        options = torch.arange(targets.distribution.shape[-1])
        # [attributes, options, tag sets]
        self.register_buffer(
            "tag_sets", (tag_sets[commonest].T[:, None] == options[:, None]).float()
        )
        self.register_buffer("log_counts", counts[commonest].log())
        rates = targets.distribution.sum(0) + 0.5
        self.register_buffer("rates", rates / rates.sum(-1, keepdim=True))
        self.register_buffer("weighted", weighted[:, None])
        self.mixing = _MAX_MIXING * len(codes) / (len(codes) + _PHOTOS_FOR_HALF_MIXING)

    def forward(self, probabilities: Tensor) -> Tensor:
        """Adjusts probabilities [photos, attributes, options], and keeps their shape."""
        # The tag sets bring their own base rates, so half of the heads' are taken out.
        evidence = probabilities / self.rates.sqrt()
        evidence = evidence / (evidence * self.rates).sum(-1, keepdim=True)
        likelihoods = 1 + (1 - _TAG_NOISE) * ((evidence - 1).transpose(0, 1) @ self.tag_sets)
        posterior = (likelihoods.log().sum(0) + self.log_counts).softmax(-1)
        votes = (self.tag_sets @ posterior.T).permute(2, 0, 1) + 1e-3 * probabilities
        marginals = votes / votes.sum(-1, keepdim=True)
        return probabilities + self.mixing * self.weighted * (marginals - probabilities)


class Calibrated(nn.Module):
    """The finished predictor, which maps a network's inputs to `Prediction.scores`."""

    option_scales: Tensor
    visibility_scales: Tensor
    is_labelled: Tensor
    unpadded: Tensor

    def __init__(
        self,
        network: Network,
        targets: Targets,
        held_out: tuple[Tensor, Targets] | None,
        cooccurrence: Cooccurrence | None,
    ) -> None:
        super().__init__()
        self.network = network
        self.cooccurrence = cooccurrence or nn.Identity()
        option_scales, visibility_scales = torch.ones(2, len(network.option_mask))
        if held_out:
            outputs, answers = held_out
            options, visibility = network.logits(outputs)
            option_scales = _best_scales(lambda by: cross_entropy(options * by, answers))
            visibility_scales = _best_scales(lambda by: visibility_loss(visibility * by, answers))
        self.register_buffer("option_scales", option_scales.clone())
        self.register_buffer("visibility_scales", visibility_scales.clone())
        # An attribute that no photo had a tag for is never guessed at.
        self.register_buffer("is_labelled", (targets.distribution.sum((0, 2)) > 0).float())
        self.register_buffer("unpadded", network.option_mask.flatten().nonzero()[:, 0])

    def forward(self, inputs: Tensor) -> Tensor:
        options, visibility = self.network.logits(self.network(inputs))
        probabilities = (options.mean(0) * self.option_scales[:, None]).softmax(-1)
        probabilities = self.cooccurrence(probabilities).flatten(1).index_select(1, self.unpadded)
        in_view = (visibility.mean(0) * self.visibility_scales).sigmoid() * self.is_labelled
        return torch.cat([probabilities, in_view], dim=1)


def _best_scales(losses_at: Callable[[float], Tensor]) -> Tensor:
    """Returns the factor on each attribute's logits that gives the least held-out loss.

    This is temperature scaling (Guo et al., 2017) by grid search. A scale is 1 / temperature.
    """
    losses = torch.stack([losses_at(scale).sum((0, 1)).cpu() for scale in _SCALES.tolist()])
    return _SCALES[(losses + _SCALE_PRIOR_WEIGHT * _SCALES.log().square()[:, None]).argmin(0)]
