"""FairFace's label CSV: the age, gender and race group of each photo."""

import re
from pathlib import Path

from models.tags.errors import InputError
from models.tags.names import NameIndex, tidy_path
from models.tags.schema import spelling_key
from models.tags.sheets import Sheet, read_sheet

GROUPS = ("age", "gender", "race")
Groups = dict[str, str]

_OWN_SPELLINGS = {
    spelling_key(name): name
    for name in (
        *("more than 70", "Female", "Male", "Black", "East Asian", "Indian"),
        *("Latino_Hispanic", "Middle Eastern", "Southeast Asian", "White"),
    )
}
# A spreadsheet takes these two age ranges for dates, and saves them in its own way.
_AGES_AS_DATES = {
    "3-9": re.compile(
        r"0?9.(mar|sep)\w*|(mar|sep)\w*.0?[39]|0?3.sep\w*|(\d{4}.)?(0?3.0?9|0?9.0?3)(.\d+)?"
    ),
    "10-19": re.compile(
        r"o[ck]t\w*.19|19.+o[ck]t\w*|(\d{4}.)?(10.19|19.10)(.\d+)?|2019.10.0?1|(10.0?1|0?1.10).(20)?19"
    ),
}


def read_groups(path: Path) -> dict[str, Groups]:
    return groups_from_sheet(read_sheet(path, "file"))


def groups_from_sheet(sheet: Sheet) -> dict[str, Groups]:
    file_column = sheet.required_column("file")
    columns = {group: column for group in GROUPS if (column := sheet.column(group)) is not None}
    if not columns:
        raise InputError(
            f"{sheet.source} is not FairFace's CSV: it has no age, gender or race column.",
            "bad_table",
        )
    found: dict[str, Groups] = {}
    for line, cells in sheet.rows:
        name = tidy_path(cells[file_column])
        groups = {group: _restore(group, cells[column]) for group, column in columns.items()}
        if found.setdefault(name, groups) != groups:
            raise sheet.error(line, f"{name} is listed twice, differently.")
    return found


def groups_in_folder(folder: Path) -> NameIndex[Groups]:
    """The rows of every CSV that lies in a folder under one of FairFace's own names."""
    paths = [path for path in sorted(folder.iterdir()) if is_label_file(path.name)]
    return NameIndex(row for path in paths for row in read_groups(path).items())


def is_label_file(name: str) -> bool:
    return bool(re.fullmatch(r"(.*/)?fairface_label[^/]*\.csv", name, re.IGNORECASE))


def _restore(group: str, cell: str) -> str:
    if group == "age":
        for age, as_date in _AGES_AS_DATES.items():
            if as_date.fullmatch(cell[:30].casefold()):
                return age
    return _OWN_SPELLINGS.get(spelling_key(cell), cell)
