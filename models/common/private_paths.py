"""Keeping a server's folders out of the messages that its clients read."""

import os
import re
import sys
import tempfile
from pathlib import Path

from models.common.files import FIXTURES, home_folder


def without_paths(message: str) -> str:
    """Of a path in one of this machine's folders, only the last name is left."""
    named = (value for name, value in os.environ.items() if name.startswith("TAGBOOTH_"))
    places: list[str | Path] = [
        home_folder(),
        FIXTURES.parent,
        sys.prefix,
        tempfile.gettempdir(),
        Path.home(),
    ]
    folders = {
        str(spelling)
        for place in map(Path, [*places, *named])
        if place.is_absolute() and place.name
        for spelling in (place, os.path.realpath(place))
    }
    start = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
    path = rf"(?<![\w/])(?:{start})(?![\w-])(?:[/\\][^\s/\\]+)*"
    return re.sub(path, lambda found: Path(found[0]).name, message)
