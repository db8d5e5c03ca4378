"""What a person's photos give to a figure, beyond the tags and colours that a predictor reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from avatar_engine.figure.style import Look
from avatar_engine.lifelike import Face


@dataclass(frozen=True)
class Likeness:
    """The person whom a draft starts from: one seen in photos, an earlier draft's, or nobody."""

    tags: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    face: Face | None = None
    why_stylised: str | None = None
    """Why the photos cannot give the lifelike look, if they cannot."""


def read_likeness(
    photos: Sequence[bytes], tags: Mapping[str, str], colours: Mapping[str, str], look: Look
) -> Likeness:
    """Adds the face, and the outfit of the photo that shows most of it, to the predicted tags.

    The face holds the photos' pixels only for the lifelike look. A photo with no face is skipped.
    """
    return Likeness(tags, colours, None, "The landmark network is not installed yet.")
