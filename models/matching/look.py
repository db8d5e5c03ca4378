"""What a photo says about a 3D figure."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from models.matching.files import choose_predictor
from models.matching.subject import read_subject
from models.photos import read_photo_bytes
from models.predictor.prediction import Prediction
from models.predictor.runtime import open_predictor
from models.tags.schema import spelling_key
from models.tags.schema_format import load_schema


@dataclass(frozen=True)
class PhotoLook:
    tags: dict[str, str]
    colours: dict[str, str]
    notes: tuple[str, ...]


def look_of_photo(
    photo: Path, wished: Mapping[str, str], predictor: Path | None = None
) -> PhotoLook:
    info = choose_predictor(predictor).info
    subject = read_subject(read_photo_bytes(photo), info.framing)
    prediction = open_predictor(info.folder).predict([subject.pixels])
    return PhotoLook(
        portrait_tags(prediction, wished), {"skin": subject.skin_colour}, subject.notes
    )


def portrait_tags(prediction: Prediction, wished: Mapping[str, str]) -> dict[str, str]:
    """The predicted tags that the `portrait` schema has too, held to the wished ones."""
    schema, portrait = prediction.schema, load_schema("portrait")

    def both_have(name: str, option: str) -> bool:
        known = (tags.attribute(name).option_names for tags in (schema, portrait))
        return name in schema.names and name in portrait.names and all(option in o for o in known)

    wished = {spelling_key(name): spelling_key(option) for name, option in wished.items()}
    held = prediction.given({name: wish for name, wish in wished.items() if both_have(name, wish)})
    predicted = schema.decode(held.codes[0])
    return {name: option for name, option in predicted.items() if both_have(name, option)} | wished
