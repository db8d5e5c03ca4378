"""Google's Cartoon Set download, as one picture for each hair variant.

Beside every `csX.png` is a `csX.csv` with no header and a line for each attribute: its name, the
variant that the picture uses, and how many variants there are, as in `"hair", 29, 111`.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from models.common.csv_files import parse_csv
from models.common.errors import InputError
from models.common.files import MEGABYTE, read_text
from models.renderers.art_folder import picture_path
from models.renderers.system import Credit

CREDIT = Credit(
    title="Cartoon Set",
    artist="Shiraz Fuman, for Google",
    licence="CC BY 4.0",
    licence_link="https://creativecommons.org/licenses/by/4.0/",
    link="https://google.github.io/cartoonset/",
)
_PICTURE = re.compile(r"(.*/)?cs[0-9a-f]+\.png", re.IGNORECASE)
_ATTRIBUTE_FILE = re.compile(r"(.*/)?cs[0-9a-f]+\.csv", re.IGNORECASE)
_EXTRAS = ("glasses", "facial_hair")


class _Choice(NamedTuple):
    variant: int
    variants: int


def is_cartoon_set(folder: Path, pictures: Iterable[str]) -> bool:
    return any(
        _attribute_file(folder, name).is_file() for name in filter(_PICTURE.fullmatch, pictures)
    )


def is_attribute_file(name: str) -> bool:
    return bool(_ATTRIBUTE_FILE.fullmatch(name))


def hair_pictures(folder: Path, pictures: Sequence[str]) -> dict[str, str]:
    """Maps each hair variant's number to its first picture with the fewest extras."""
    best: dict[int, tuple[int, str]] = {}
    plain: set[int] = set()
    for picture in filter(_PICTURE.fullmatch, pictures):
        choices = _read_choices(_attribute_file(folder, picture))
        hair = choices["hair"]
        # The last variant of an extra is the one that draws nothing.
        extras = sum(
            choices[name].variant != choices[name].variants - 1
            for name in _EXTRAS
            if name in choices
        )
        best[hair.variant] = min(best.get(hair.variant, (extras, picture)), (extras, picture))
        if not extras:
            plain.add(hair.variant)
        if len(plain) == hair.variants:
            break  # Spares reading most of 100,000 files.
    return {str(variant): picture for variant, (_, picture) in best.items()}


def _attribute_file(folder: Path, picture: str) -> Path:
    return picture_path(folder, f"{picture.rpartition('.')[0]}.csv")


def _read_choices(path: Path) -> dict[str, _Choice]:
    text = "attribute,variant,variants\n" + read_text(path, MEGABYTE)
    try:
        rows = parse_csv(text, path.name, "attribute").rows
        choices = {name: _Choice(int(variant), int(total)) for _, (name, variant, total) in rows}
        if 0 <= choices["hair"].variant < choices["hair"].variants:
            return choices
    except (InputError, ValueError, KeyError):
        pass
    raise InputError(
        f'{path.name} is not as Cartoon Set has it, with lines like `"hair", 29, 111`. '
        "Unpack the download again.",
        "bad_table",
    )
