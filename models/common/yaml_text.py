"""Reading a schema's YAML within limits, and writing it."""

from collections.abc import Mapping
from typing import Any

import yaml

from models.common.errors import InputError

MAX_NESTING = 20
MAX_YAML_NODES = 200_000


def parse_yaml(text: str) -> Any:
    """Every scalar stays text, so that an option called `no` or `1` keeps its name."""
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, yaml.BaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING or count > MAX_YAML_NODES:
                raise InputError("The YAML is too long or too deeply nested to be a schema.")
        return yaml.load(text, _TextLoader)
    except yaml.YAMLError as error:
        raise InputError(f"This is not valid YAML: {' '.join(str(error).split())}") from None


class _TextLoader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):  # PyYAML would keep the last and say nothing
            raise InputError(
                f"A key is given twice in the block at line {node.start_mark.line + 1}."
            )
        return mapping


def format_yaml(data: Mapping[str, Any]) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=100)
