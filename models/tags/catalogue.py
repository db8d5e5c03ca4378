"""A catalogue: the assets of one rendering system, with their tags."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.common.csv_files import CsvFile, format_csv, read_csv
from models.tags.schema import UNANSWERED, Codes, Schema
from models.tags.table import TagColumns, tag_cells

ASSET_COLUMNS = ("asset", "image", "prompt")


@dataclass(frozen=True)
class Asset:
    name: str
    image: str = ""
    """A picture's path, relative to the catalogue."""
    prompt: str = ""


@dataclass(frozen=True, eq=False)
class Catalogue:
    schema: Schema
    assets: tuple[Asset, ...]
    """The assets in order of name, which is how the search breaks ties."""
    codes: Codes
    """The assets' tags: [assets, attributes]."""
    notes: tuple[str, ...] = ()

    @classmethod
    def from_rows(
        cls, schema: Schema, rows: Iterable[tuple[Asset, Sequence[int] | Codes]]
    ) -> "Catalogue":
        ordered = sorted(rows, key=lambda row: row[0].name)
        codes = np.array([row[1] for row in ordered], np.int16)
        shape = (len(ordered), len(schema.attributes))
        return cls(schema, tuple(row[0] for row in ordered), codes.reshape(shape))

    def tags_by_name(self) -> dict[str, dict[str, str]]:
        rows = zip(self.assets, self.codes, strict=True)
        return {asset.name: self.schema.decode(codes) for asset, codes in rows}

    @property
    def tagged(self) -> NDArray[np.bool_]:
        """Marks the assets that have a tag which counts in the search."""
        return np.asarray((self.codes[:, self.schema.weighted] >= 0).any(axis=1))


def read_catalogue(path: Path, schema: Schema) -> Catalogue:
    return catalogue_from_csv(read_csv(path, "asset"), schema)


def catalogue_from_csv(csv_file: CsvFile, schema: Schema) -> Catalogue:
    columns = TagColumns(csv_file, schema, ASSET_COLUMNS, UNANSWERED)
    asset_columns = [csv_file.column(name) for name in ASSET_COLUMNS]
    rows: dict[str, tuple[Asset, list[int]]] = {}
    for line, cells in csv_file.rows:
        name, image, prompt = ("" if column is None else cells[column] for column in asset_columns)
        if not name:
            raise csv_file.error(line, "the asset cell is empty.")
        row = (Asset(name, image.replace("\\", "/"), prompt), columns.codes(line, cells))
        if rows.setdefault(name, row) != row:
            raise csv_file.error(line, f"the asset '{name}' is listed twice, differently.")
    return replace(Catalogue.from_rows(schema, rows.values()), notes=columns.notes)


def format_catalogue(catalogue: Catalogue) -> bytes:
    rows = (
        [asset.name, asset.image, asset.prompt, *tag_cells(catalogue.schema, codes)]
        for asset, codes in zip(catalogue.assets, catalogue.codes, strict=True)
    )
    return format_csv([*ASSET_COLUMNS, *catalogue.schema.names], rows)
