"""A tag schema. Its types are exported here, and these modules are public too.

- `files` loads and checks a schema, and `formats` parses its YAML or labelling config.
- `rules` holds tags to the rules between attributes.
- `lineage` says how a version descends from the one before, and `changes` puts that in words.
- `rebasing` updates a file that was written for an older version.
- `alignment` matches the attributes and options of any two schemas.
"""

from models.tags.schema.definition import (
    EXTENTS,
    HEAD,
    SHOULDERS,
    UNANSWERED,
    UNKNOWN,
    UNKNOWN_NAME,
    UNKNOWN_OPTION,
    Attribute,
    Codes,
    Option,
    Rule,
    Schema,
)

__all__ = [
    "EXTENTS",
    "HEAD",
    "SHOULDERS",
    "UNANSWERED",
    "UNKNOWN",
    "UNKNOWN_NAME",
    "UNKNOWN_OPTION",
    "Attribute",
    "Codes",
    "Option",
    "Rule",
    "Schema",
]
