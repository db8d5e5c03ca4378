"""The lexicon's files."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def data_file(name: str) -> Any:
    """Parses one of the files. Its scalars stay text, so that `no` keeps its name."""
    return yaml.load(Path(__file__).with_name(f"{name}.yaml").read_bytes(), yaml.CBaseLoader)
