"""What a photo says about a 3D figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from models.matching.subject import Subject
from models.predictor.prediction import Prediction
from models.tags.schema import spelling_key
from models.tags.schema_format import load_schema


@dataclass(frozen=True)
class PhotoLook:
    tags: dict[str, str]
    colours: dict[str, str]
    notes: tuple[str, ...]


def look_of(
    subjects: Sequence[Subject], prediction: Prediction, wished: Mapping[str, str]
) -> PhotoLook:
    """Of one person, from one photo or several."""
    mean = Prediction(prediction.schema, prediction.scores.mean(axis=0, keepdims=True))
    skins = sorted(
        (subject.skin_colour for subject in subjects), key=lambda skin: sum(bytes.fromhex(skin[1:]))
    )
    return PhotoLook(
        _portrait_tags(mean, wished), {"skin": skins[len(skins) // 2]}, subjects[0].notes
    )


def _portrait_tags(prediction: Prediction, wished: Mapping[str, str]) -> dict[str, str]:
    """The predicted tags that the `portrait` schema has too, held to the wished ones."""
    schema, portrait = prediction.schema, load_schema("portrait")

    def both_have(name: str, option: str) -> bool:
        known = (tags.attribute(name).option_names for tags in (schema, portrait))
        return name in schema.names and name in portrait.names and all(option in o for o in known)

    wished = {spelling_key(name): spelling_key(option) for name, option in wished.items()}
    held = prediction.given({name: wish for name, wish in wished.items() if both_have(name, wish)})
    predicted = schema.decode(held.codes[0])
    return {name: option for name, option in predicted.items() if both_have(name, option)} | wished
