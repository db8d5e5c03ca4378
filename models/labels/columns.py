"""What the user says of a label file whose columns are not named as tagbooth names them."""

from collections.abc import Sequence
from dataclasses import dataclass

from models.common.errors import InputError
from models.common.wording import listing, spelling_key
from models.tags.schema import Schema

HOW_TO_NAME = (
    "Say which column is which: with --item-column, --annotator-column and --label-column, or in "
    "the fields of those names on the page or in the API."
)


@dataclass(frozen=True)
class Columns:
    """In Label Studio's JSON, a column is a key of a task's data, or a control."""

    item: str = ""
    annotator: str = ""
    labels: Sequence[str] = ()
    """Each is `ATTRIBUTE=COLUMN`, or only the column if the schema has one attribute."""

    def attributes(self, schema: Schema) -> dict[str, str]:
        """Each of the label columns → its attribute."""
        names = {spelling_key(name): name for name in schema.names}
        found: dict[str, str] = {}
        for text in filter(None, map(str.strip, self.labels)):
            name, equals, column = text.partition("=")
            if equals and spelling_key(name) in names:
                found[column.strip()] = names[spelling_key(name)]
            elif len(names) == 1:
                found[text] = schema.names[0]
            else:
                raise InputError(
                    f"Give the label column '{text[:80]}' as ATTRIBUTE=COLUMN, since "
                    f"{schema.name} has several attributes: {listing(schema.names, most=20)}.",
                    "bad_table",
                )
        if len(set(found.values())) < len(found):
            raise InputError("An attribute can have only one label column.", "bad_table")
        return found


AS_THEY_ARE = Columns()
