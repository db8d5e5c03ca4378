"""The figure's tags and colours, labelled and grouped for a person who edits a draft."""

from functools import cache

from avatar_engine.figure.palette import PARTS
from avatar_engine.figure.vocabulary import figure_schema
from serving.engine.schemas import Attribute, ColouredPart, Group, View, Vocabulary

_GROUPS: list[tuple[str, View, str, str]] = [
    # Each has its name, the view that shows it, its tags, and its coloured parts.
    ("Expression", "face", "expression", ""),
    ("Face", "face", "skin_tone face_shape eyes brows nose freckles lipstick", "skin eyes lips"),
    (
        "Hair",
        "face",
        "hair_colour top_length side_length top_direction top_curl side_curl hair_volume "
        "braid_type braid_count braid_position",
        "hair",
    ),
    ("Beard", "face", "facial_hair beard", "beard"),
    (
        "Hat and glasses",
        "face",
        "hat glasses glasses_shape earrings headphones",
        "headwear glasses earrings headphones",
    ),
    (
        "Clothes and shoes",
        "body",
        "top sleeves top_pattern bottom bottom_pattern shoes",
        "top inner pattern bottom shoes",
    ),
    (
        "Accessories",
        "body",
        "neckwear gloves belt cape backpack apron wings",
        "neckwear gloves belt cape backpack apron wings",
    ),
    ("Age and body", "body", "apparent_age styling build height being", ""),
]
_LABELS = {
    "top_length": "Length on top",
    "side_length": "Length at the sides",
    "top_direction": "Combed",
    "top_curl": "Curl on top",
    "side_curl": "Curl at the sides",
    "hair_volume": "Volume",
    "braid_type": "Tied as",
    "braid_count": "How many are tied",
    "braid_position": "Where it is tied",
    "beard": "Kind of beard",
    "apparent_age": "Age",
}
_COLOUR_LABELS = {
    "eyes": "Eye",
    "hair": "Exact hair",
    "lips": "Lip",
    "shoes": "Shoe",
    "headwear": "Hat",
    "inner": "Undershirt",
    "gloves": "Glove",
    "wings": "Wing",
    "earrings": "Earring",
    "headphones": "Headphone",
    "glasses": "Frame",
}


@cache
def vocabulary() -> Vocabulary:
    """Lists every tag and colour once. The last group has those that the others mostly imply."""
    tags = {
        one.name: Attribute(name=one.name, label=_label(one.name), options=list(one.option_names))
        for one in figure_schema().attributes
    }
    parts = {
        part: ColouredPart(name=part, label=f"{_COLOUR_LABELS.get(part, part.title())} colour")
        for part in PARTS
    }
    groups = [
        Group(
            name=name,
            view=view,
            tags=[tags.pop(tag) for tag in its_tags.split()],
            colours=[parts.pop(part) for part in its_parts.split()],
        )
        for name, view, its_tags, its_parts in _GROUPS
    ]
    rest = Group(name="Other tags", view="body", tags=[*tags.values()], colours=[*parts.values()])
    return Vocabulary(groups=[*groups, rest])


def _label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())
