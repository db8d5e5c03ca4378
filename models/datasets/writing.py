"""Writing a dataset folder, which Hugging Face `datasets` also loads as an image folder."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from models.common.csv_files import stream_csv
from models.common.files import atomic_folder, write_manifest
from models.datasets.card import data_card
from models.datasets.fairface import GROUPS
from models.datasets.folder import FORMAT, PHOTOS, TAGS, VOTES, Dataset, DatasetPhoto, split_sizes
from models.labels.labels import Labels
from models.labels.tag_tables import stream_tag_table
from models.tags.agreement.report import agreement_report
from models.tags.schema import Schema
from models.tags.schema.files import schema_to_data
from models.tags.table import TagTable, aggregate_table, tag_cells

ReadPhoto = Callable[[DatasetPhoto], bytes]

_WIDELY_READ = (".jpg", ".jpeg", ".png", ".webp")
_OWN_COLUMN = re.compile(rf"photo_name|fairface_({'|'.join(GROUPS)})|(.*_)?file_names?")
"""`datasets` takes a column that ends in `file_name` for a picture's path."""


def write_dataset(
    dataset: Dataset,
    read_photo: ReadPhoto,
    read_as_jpeg: ReadPhoto | None = None,
    blind_votes: TagTable | None = None,
) -> None:
    """Creates `dataset.folder`, whole or not at all.

    Its card measures agreement on `blind_votes`, the answers that were not pre-filled.
    """
    photos, schema = dataset.photos, dataset.schema
    index = (
        [photo.file, photo.name, photo.sha256, photo.split, *map(photo.groups.get, GROUPS)]
        for photo in photos
    )
    aggregated = aggregate_table(schema, dataset.votes.items, dataset.tags)
    agreement = agreement_report(blind_votes or dataset.votes)
    with_groups, sizes = sum(bool(photo.groups) for photo in photos), split_sizes(photos)
    with atomic_folder(dataset.folder) as folder:
        shown = {}
        for photo in photos:
            file = PurePosixPath(photo.file)
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_bytes(read_photo(photo))
            if file.suffix not in _WIDELY_READ and read_as_jpeg:
                file = file.with_suffix(".jpg")
                (folder / file).write_bytes(read_as_jpeg(photo))
            shown[photo.file] = file
        for parent in {file.parent for file in shown.values()}:
            _write(folder / parent / "metadata.jsonl", _metadata(dataset, shown, parent))
        _write(folder / TAGS, stream_tag_table(Labels.of_table(aggregated)))
        _write(folder / VOTES, stream_tag_table(Labels.of_table(dataset.votes, blind=blind_votes)))
        _write(folder / PHOTOS, stream_csv(["file", "name", "sha256", "split", *GROUPS], index))
        card = data_card(
            schema, sizes, dataset.sources, agreement, with_groups, _tag_columns(schema)
        )
        (folder / "README.md").write_text(card, encoding="utf-8")
        content = {"photos": sizes, "sources": dataset.sources, "schema": schema_to_data(schema)}
        write_manifest(folder, "dataset", FORMAT, content)


def _tag_columns(schema: Schema) -> list[str]:
    """Names each attribute's column, adding `_tag` for as long as the name is taken."""
    columns: list[str] = []
    for name in schema.names:
        column = name
        while _OWN_COLUMN.fullmatch(column) or (column != name and column in schema.names):
            column += "_tag"
        columns.append(column)
    return columns


def _metadata(
    dataset: Dataset, shown: Mapping[str, PurePosixPath], parent: PurePosixPath
) -> Iterator[bytes]:
    """Yields the lines of a metadata.jsonl.

    It is JSON with no nulls, because `datasets` guesses the type of a CSV or all-null column.
    """
    columns = _tag_columns(dataset.schema)
    for photo, codes in zip(dataset.photos, dataset.tags, strict=True):
        if shown[photo.file].parent == parent:
            row: dict[str, Any] = {"photo_name": photo.name}
            row |= zip(columns, tag_cells(dataset.schema, codes), strict=True)
            row |= {f"fairface_{group}": photo.groups.get(group, "") for group in GROUPS}
            yield json.dumps(row | {"file_name": shown[photo.file].name}).encode() + b"\n"


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)
