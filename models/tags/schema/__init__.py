from models.tags.schema.definition import (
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
