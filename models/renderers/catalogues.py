"""Reading a system's catalogue in the caller's schema, which may not be the one it was made in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from models.common.csv_files import CsvFile, read_csv
from models.common.errors import InputError
from models.tags.catalogue import ASSET_COLUMNS, Catalogue, catalogue_from_csv
from models.tags.schema import UNANSWERED, UNKNOWN_NAME, Attribute, Schema


def typed_catalogue(path: Path, schema: Schema) -> Catalogue:
    """Reads a user's catalogue. An unknown option is an error, but tags may be missing."""
    csv_file = read_csv(path, "asset")
    absent = [tag for tag in schema.attributes if csv_file.column(tag.name) is None]
    if len(absent) < len(schema.attributes):
        absent = [tag for tag in absent if not tag.weight]  # The others deserve their note.
    return catalogue_from_csv(_with_blank_columns(csv_file, absent), schema)


def carried_catalogue(path: Path, schema: Schema) -> Catalogue:
    """Reads a catalogue that tagbooth wrote, keeping the tags whose names the schema has too."""
    csv_file = read_csv(path, "asset")
    asset_columns = [csv_file.column(name) for name in ASSET_COLUMNS]
    tag_columns = [(tag, csv_file.column(tag.name)) for tag in schema.attributes]
    rows = (
        (
            line,
            ["" if column is None else cells[column] for column in asset_columns]
            + [
                "" if column is None else _carried(tag, cells[column])
                for tag, column in tag_columns
            ],
        )
        for line, cells in csv_file.rows
    )
    return catalogue_from_csv(CsvFile(csv_file.source, ASSET_COLUMNS + schema.names, rows), schema)


def best_carried_catalogue(path: Path, schemas: Sequence[Schema]) -> Catalogue:
    """Reads a catalogue in the first of the schemas that keeps most tags and misses fewest."""

    def fit(catalogue: Catalogue) -> tuple[bool, int, int]:
        given = catalogue.codes != UNANSWERED
        missed = catalogue.schema.weighted & ~given.any(axis=0)
        return bool(catalogue.tagged.any()), int(given.sum()), -int(missed.sum())

    return max((carried_catalogue(path, schema) for schema in schemas), key=fit)


def count_tagged(path: Path) -> int:
    """Counts the assets that have a tag in a catalogue that tagbooth wrote, whatever its schema."""
    csv_file = read_csv(path, "asset")
    tag_columns = [i for i, name in enumerate(csv_file.header) if name not in ASSET_COLUMNS]
    return sum(
        any(cells[column] not in ("", UNKNOWN_NAME) for column in tag_columns)
        for _, cells in csv_file.rows
    )


def _carried(attribute: Attribute, option: str) -> str:
    try:
        return option and attribute.name_of(attribute.code_of(option))
    except InputError:
        return ""


def _with_blank_columns(csv_file: CsvFile, attributes: Sequence[Attribute]) -> CsvFile:
    return replace(
        csv_file,
        header=csv_file.header + tuple(attribute.name for attribute in attributes),
        rows=((line, cells + [""] * len(attributes)) for line, cells in csv_file.rows),
    )
