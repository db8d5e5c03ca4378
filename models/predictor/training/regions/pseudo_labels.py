"""Region masks for photos that have only tags.

A photo's landmarks and tags say where a few patches of each region probably lie. A linear probe on
the backbone's features learns from those seeds, whose errors average out, and labels every patch.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, interpolate, unfold

from models.vision.colours.regions import MASK_SIDE, REGIONS
from models.vision.colours.spaces import Floats, to_lab, to_linear
from models.vision.encoding.framing import Framing
from models.vision.faces import Landmarks

FRAMING = Framing(336, 336)
_GRID = 24
_UNLABELLED = -100
_POSITION_RANK = 24
_STEPS, _BATCH = 500, 1024
_COLOUR_SIGMA = 9
"""Neighbours that differ by much more than this ΔE do not share their labels."""

Tags = Mapping[str, str]


def pseudo_labels(
    crops: Sequence[Image.Image],
    features: Tensor,
    landmarks: Sequence[Landmarks],
    tags: Sequence[Tags],
) -> Tensor:
    """Maps features [photos, patches, channels] to masks [photos, regions, rows, columns]."""
    seeds = torch.stack([_seeds(*photo) for photo in zip(crops, landmarks, tags, strict=True)])
    probe = _fitted_probe(features, seeds)
    masks = []
    for crop, own, answers in zip(crops, features, tags, strict=True):
        logits = probe(own.float())
        if answers.get("headwear") == "none":
            logits[:, REGIONS.index("headwear")] = -torch.inf
        masks.append(_snapped_to_edges(logits.softmax(1).T.reshape(-1, _GRID, _GRID), crop))
    return torch.stack(masks)


def without_position(features: Tensor, of_scrambled: Tensor) -> Tensor:
    """Projects out the directions in which features say where a patch is, not what it shows.

    The seeds are placed by position, so a probe would otherwise learn only that. `of_scrambled`
    are the features of pictures whose content has nothing to do with its place.
    """
    by_place = of_scrambled.float().mean(0)
    basis = torch.linalg.svd(by_place - by_place.mean(0), full_matrices=False).Vh[:_POSITION_RANK]
    return torch.stack(
        [(own - own @ basis.T @ basis).half() for own in map(Tensor.float, features)]
    )


def _seeds(crop: Image.Image, landmarks: Landmarks, tags: Tags) -> Tensor:
    """Guesses the region of some patches, from their places and colours. Lengths are in sides."""
    y, x = (np.mgrid[:_GRID, :_GRID] + 0.5) / _GRID
    middle = np.delete(landmarks, 2).mean().real
    turn = landmarks[2].real - middle
    aside = abs(x - middle + 1.6 * turn)  # from the middle of the skull, which is behind the nose
    lab = _lab(crop, _GRID)

    def difference_from(where: NDArray[np.bool_]) -> Floats:
        return np.linalg.norm((lab - np.median(lab[where], axis=0)) * (0.5, 1, 1), axis=-1)

    face = abs(x + 1j * y - landmarks.mean() + 0.02j) < 0.085
    crown = (aside < 0.09) & (y > 0.17) & (y < 0.25)
    from_skin, from_crown = difference_from(face), difference_from(crown)
    is_padding, is_frontal = lab[..., 0] < 0.5, abs(turn) < 0.025
    is_bare, is_scarf = tags.get("headwear") == "none", tags.get("headwear") == "scarf"
    has_hair = is_bare and tags.get("top_length") not in ("bald", "receding")
    reach = {"neck": 0.7, "long": 0.88}.get(tags.get("side_length", ""), 0.75 if is_scarf else 0.45)
    hangs = reach > 0.5

    beside = (aside > (0.32 if hangs or not is_bare else 0.2 if is_frontal else 0.27)) & (y < 0.62)
    stands_out = (from_crown[beside] < 8).mean() < 0.2
    like_crown = (from_crown < 6) & (from_skin > 8) & (aside < 0.28) & (y < reach) & stands_out
    sides = (aside > 0.14) & (aside < 0.19) & (y > 0.35) & (y < 0.65) & (is_frontal and hangs)
    on_head = (crown | like_crown | (sides & (from_skin > 10))) & ~is_padding
    chest = (aside < 0.26) & (y > 0.72 + 0.25 * aside) & (from_skin > 12) & ~is_padding
    regions = {
        "background": beside
        | ((y < 0.08) & (is_bare | (aside > 0.25)))
        | (is_padding & (aside > 0.2))
        | ((aside > 0.42) & (y < 0.8)),
        "skin": face | ((aside < 0.12) & (y > 0.27) & (y < 0.85) & (from_skin < 6)),
        "hair": on_head & has_hair,
        "headwear": (on_head if is_scarf or not hangs else crown) & (not is_bare),
        "top": chest & (not is_scarf) & ((from_crown > 12) | (not hangs)),
    }
    seeds = np.full((_GRID, _GRID), _UNLABELLED)
    for name, where in regions.items():
        seeds[where] = REGIONS.index(name)
    return torch.from_numpy(seeds).flatten()


def _fitted_probe(features: Tensor, seeds: Tensor) -> nn.Module:
    """Fits a logistic regression to the seeds, with the rare regions drawn more often."""
    photos, patches = (seeds != _UNLABELLED).nonzero().T
    labels = seeds[photos, patches]
    draws = torch.multinomial(labels.bincount()[labels] ** -0.4, _STEPS * _BATCH, replacement=True)
    probe = nn.Linear(features.shape[-1], len(REGIONS))
    optimiser = torch.optim.AdamW(probe.parameters(), 3e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for batch in draws.split(_BATCH):
        logits = probe(features[photos[batch], patches[batch]].float())
        optimiser.zero_grad()
        cross_entropy(logits, labels[batch]).backward()
        optimiser.step()
        schedule.step()
    return probe.requires_grad_(False)


def _snapped_to_edges(coarse: Tensor, crop: Image.Image) -> Tensor:
    """Enlarges probabilities [regions, rows, columns] by joint bilateral upsampling."""
    fine = interpolate(coarse[None], MASK_SIDE, mode="bilinear")[0]
    lab = torch.from_numpy(_lab(crop, MASK_SIDE)).permute(2, 0, 1).float()

    def neighbours(planes: Tensor) -> Tensor:
        return unfold(planes[:, None], 5, padding=2)

    distances = (neighbours(lab) - lab.flatten(1)[:, None]).square().sum(0)
    shared = (neighbours(fine) * (-distances / (2 * _COLOUR_SIGMA**2)).exp()).sum(1)
    sharpened = shared.square()
    return (sharpened / sharpened.sum(0)).view_as(fine)


def _lab(crop: Image.Image, side: int) -> Floats:
    return to_lab(to_linear(crop.resize((side, side), Image.Resampling.BOX)))
