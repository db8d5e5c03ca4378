"""What a photo says about a 3D figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models.common.wording import spelling_key
from models.matching.subject import Subject
from models.predictor.reading import Reading


@dataclass(frozen=True)
class PhotoLook:
    tags: dict[str, str]
    colours: dict[str, str]
    notes: tuple[str, ...]


def look_of(
    subjects: Sequence[Subject], readings: Sequence[Reading], wished: Mapping[str, str]
) -> PhotoLook:
    """Of one person, from one photo or several. `wished` is in the figure's own terms."""
    by_predictor = zip(*(reading.scores for reading in readings), strict=True)
    mean = Reading(readings[0].lineup, [np.mean(rows, axis=0) for rows in by_predictor])
    skins = sorted(
        (subject.skin_colour for subject in subjects), key=lambda skin: sum(bytes.fromhex(skin[1:]))
    )
    return PhotoLook(
        _figure_tags(mean, wished), {"skin": skins[len(skins) // 2]}, subjects[0].notes
    )


def _figure_tags(reading: Reading, wished: Mapping[str, str]) -> dict[str, str]:
    """A figure is built from the starter's attributes, and from garments that only a wish names."""
    view = reading.views[-1]
    wished = {spelling_key(name): spelling_key(option) for name, option in wished.items()}
    held = view.given({name: wish for name, wish in wished.items() if name in view.schema.names})
    return view.schema.decode(held.codes[0]) | wished
