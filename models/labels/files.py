"""Reading a file of annotations: a tag table, a crowd platform's, or any of Label Studio's."""

import re
from pathlib import Path

from models.common.csv_files import MAX_CSV_BYTES, CsvFile, NoHeader, parse_csv
from models.common.errors import InputError
from models.common.files import read_text, read_up_to
from models.common.wording import listing, spelling_key
from models.labels import crowd_tables
from models.labels.labels import DEFAULT_COLUMNS, HOW_TO_NAME, Columns, Labels
from models.labels.labelstudio import exports
from models.labels.tag_tables import labels_from_csv
from models.tags.schema import Schema

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*\{|\{\s*")')


def read_labels(path: Path, schema: Schema, columns: Columns = DEFAULT_COLUMNS) -> Labels:
    """Reads a label file in any known format, which is recognised by its content."""
    return _read(path, schema, columns).with_notes(*schema.notes)


def _read(path: Path, schema: Schema, columns: Columns) -> Labels:
    # Only a file is looked into, since a pipe can be read only once.
    if path.suffix.lower() == ".json" or (path.is_file() and _JSON.match(read_up_to(path, 4096))):
        try:
            return exports.read_json_export(path, schema, columns)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.", "unreadable") from None
    csv_file = _csv_file(path, columns)
    if exports.is_csv_export(csv_file, schema):
        return exports.read_csv_export(csv_file, schema, columns)
    if crowd_tables.is_crowd_table(csv_file):
        return crowd_tables.read_crowd_table(csv_file, schema, columns)
    named = {"file": columns.item, "annotator": columns.annotator}
    named |= {name: column for column, name in columns.attributes(schema).items()}
    csv_file = csv_file.renamed({name: column for name, column in named.items() if column})
    absent = [f"column '{name}'" for name in ("file", "annotator") if csv_file.column(name) is None]
    if all(csv_file.column(name) is None for name in schema.names):
        absent.append(f"column of the schema '{schema.name}' ({listing(schema.names)})")
    if absent:
        raise InputError(
            f"{csv_file.source} has no {' and no '.join(absent)}. Its columns are: "
            f"{listing(filter(None, csv_file.header), most=20)}. {HOW_TO_NAME}",
            "bad_table",
        )
    return labels_from_csv(csv_file, schema)


def _csv_file(path: Path, columns: Columns) -> CsvFile:
    text = read_text(path, MAX_CSV_BYTES)
    known = ("file", exports.CSV_COLUMNS[0], *crowd_tables.WORKER_COLUMNS)
    keys = filter(None, (columns.item, columns.annotator, *known))
    try:
        return parse_csv(
            text, path.name, *map(spelling_key, keys), optional=crowd_tables.MAY_BE_CUT_OFF
        )
    except NoHeader as error:
        start = next(iter(text[:200].strip().splitlines()), "")
        advice = f" It begins: {start}. {HOW_TO_NAME}" if start else " It is empty."
        raise InputError(error.message + advice, error.code) from None
