"""The tags and colours that a person's photos give to a 3D figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models.common.wording import spelling_key
from models.matching.preparation import PreparedPhoto
from models.predictor.combined import CombinedPrediction


@dataclass(frozen=True)
class FigureAppearance:
    tags: dict[str, str]
    colours: dict[str, str]
    notes: tuple[str, ...]


def appearance_of(
    photos: Sequence[PreparedPhoto],
    predictions: Sequence[CombinedPrediction],
    overrides: Mapping[str, str],
) -> FigureAppearance:
    """Averages the predictions for one person's photos, and takes the median skin colour.

    `overrides` are the caller's own tags, under the names that the figure uses.
    """
    score_rows = zip(*(combined.scores for combined in predictions), strict=True)
    mean = CombinedPrediction(predictions[0].chain, [np.mean(rows, axis=0) for rows in score_rows])
    skins = sorted(
        (photo.skin_colour for photo in photos),
        key=lambda skin: sum(bytes.fromhex(skin[1:])),
    )
    return FigureAppearance(
        _figure_tags(mean, overrides), {"skin": skins[len(skins) // 2]}, photos[0].notes
    )


def _figure_tags(combined: CombinedPrediction, overrides: Mapping[str, str]) -> dict[str, str]:
    """Returns tags in the starter's schema, with any garments that the overrides name."""
    starter = combined.predictions[-1]
    overrides = {spelling_key(name): spelling_key(option) for name, option in overrides.items()}
    adjusted = starter.with_overrides(
        {name: option for name, option in overrides.items() if name in starter.schema.names}
    )
    return starter.schema.decode(adjusted.codes[0]) | overrides
