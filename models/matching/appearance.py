"""What a photo says about a 3D figure."""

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
    subjects: Sequence[PreparedPhoto],
    readings: Sequence[CombinedPrediction],
    wished: Mapping[str, str],
) -> FigureAppearance:
    """Of one person, from one photo or several. `wished` is in the figure's own terms."""
    by_predictor = zip(*(reading.scores for reading in readings), strict=True)
    mean = CombinedPrediction(readings[0].chain, [np.mean(rows, axis=0) for rows in by_predictor])
    skins = sorted(
        (subject.skin_colour for subject in subjects), key=lambda skin: sum(bytes.fromhex(skin[1:]))
    )
    return FigureAppearance(
        _figure_tags(mean, wished), {"skin": skins[len(skins) // 2]}, subjects[0].notes
    )


def _figure_tags(reading: CombinedPrediction, wished: Mapping[str, str]) -> dict[str, str]:
    """A figure is built from the starter's attributes, and from garments that only a wish names."""
    view = reading.predictions[-1]
    wished = {spelling_key(name): spelling_key(option) for name, option in wished.items()}
    held = view.given({name: wish for name, wish in wished.items() if name in view.schema.names})
    return view.schema.decode(held.codes[0]) | wished
