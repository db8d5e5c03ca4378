"""The one reader and the one writer of CSV, for files as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace

from models.common.errors import InputError
from models.common.files import MEGABYTE, read_text
from models.common.wording import spelling_key, suggest

MAX_CSV_BYTES = 500 * MEGABYTE
MAX_ROWS = 5_000_000
MAX_LINES_ABOVE_HEADER = 50
SEPARATORS = ",;\t|"
# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe leads.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ROWS_PER_CHUNK = 2000


class NoHeader(InputError):
    pass


@dataclass(frozen=True)
class CsvFile:
    source: str
    header: tuple[str, ...]
    rows: Iterator[tuple[int, list[str]]]
    """Yields each row's line number and its trimmed cells, one per header column.

    It can be read only once.
    """

    def column(self, name: str) -> int | None:
        """Returns the position of a column, however its name is spelt, or None."""
        found = [
            i for i, cell in enumerate(self.header) if spelling_key(cell) == spelling_key(name)
        ]
        if len(found) > 1:
            raise InputError(f"{self.source} has two columns called '{name}'.", "bad_table")
        return found[0] if found else None

    def required_column(self, name: str) -> int:
        column = self.column(name)
        if column is None:
            raise no_such_column(self.source, name, self.header)
        return column

    def renamed(self, columns: Mapping[str, str]) -> "CsvFile":
        """Renames columns by a mapping from new name to old.

        A column that already has one of the new names keeps it in brackets.
        """
        taken = set(map(spelling_key, columns))
        header = [f"({name})" if spelling_key(name) in taken else name for name in self.header]
        positions = [self.required_column(column) for column in columns.values()]
        if len(set(positions)) < len(positions):
            raise InputError("One column cannot stand for two things.", "bad_table")
        for position, name in zip(positions, columns, strict=True):
            header[position] = name
        return replace(self, header=tuple(header))

    def error(self, line: int, problem: object) -> InputError:
        return _row_error(self.source, line, problem)


def read_csv(path: Path, *key_columns: str) -> CsvFile:
    return parse_csv(read_text(path, MAX_CSV_BYTES), path.name, *key_columns)


def parse_csv(
    text: str, source: str, *key_columns: str, optional: re.Pattern[str] | None = None
) -> CsvFile:
    """Parses CSV text whose header is the first line that names one of the key columns.

    That line also decides the separator. A row may end before the last columns, if their names
    match `optional`.
    """
    if "\0" in text:
        number = text.count("\n", 0, text.index("\0")) + 1
        raise _row_error(source, number, "this is not UTF-8 text: it holds a zero byte.")
    lines = io.StringIO(text, newline="")
    for number, line in enumerate(islice(lines, MAX_LINES_ABOVE_HEADER), 1):
        for separator in SEPARATORS:
            cells = next(
                csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), []
            )
            header = tuple(map(_unescape_formula, cells))
            if any(spelling_key(name) in key_columns for name in header):
                rows = _rows(lines, separator, source, header, number, optional)
                return CsvFile(source, header, rows)
    raise NoHeader(f"{source} has no header row with the column '{key_columns[0]}'.", "bad_table")


def _rows(
    lines: Iterable[str],
    separator: str,
    source: str,
    header: tuple[str, ...],
    header_line: int,
    optional: re.Pattern[str] | None,
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    width = len(header)
    needed = (name and not (optional and optional.fullmatch(name)) for name in header)
    named_width = max((i for i, is_needed in enumerate(needed, 1) if is_needed), default=0)
    try:
        for raw in reader:
            line = header_line + reader.line_num
            if line > MAX_ROWS:
                raise InputError(f"{source} has more than {MAX_ROWS:,} rows.", "too_large")
            cells = [_unescape_formula(cell) if "'" in cell else cell.strip() for cell in raw]
            if not any(cells) or tuple(cells) == header:
                continue
            if len(cells) < named_width or any(cells[width:]):
                problem = f"the header has {named_width} cells, but this row has {len(cells)}."
                raise _row_error(source, line, problem)
            yield line, (cells + [""] * width)[:width]
    except csv.Error as error:
        raise _row_error(source, header_line + reader.line_num, f"{error}.") from None


def format_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return b"".join(stream_csv(header, rows))


def stream_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    lines = chain([header], rows)
    while batch := list(islice(lines, _ROWS_PER_CHUNK)):
        # `csv` quotes only the line breaks that its terminator has, so it is given both.
        written: list[str] = []
        writer = csv.writer(SimpleNamespace(write=written.append), lineterminator="\r\n")
        writer.writerows(map(_escape_formula, row) for row in batch)
        yield "".join(f"{line[:-2]}\n" for line in written).encode()


def _escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _row_error(source: str, line: int, problem: object) -> InputError:
    return InputError(f"{source}, line {line}: {problem}", "bad_table")


def no_such_column(source: str, name: str, available: Sequence[str]) -> InputError:
    hint = suggest(name, filter(None, available))
    return InputError(f"{source} has no column '{name[:80]}'. {hint}", "bad_table")
