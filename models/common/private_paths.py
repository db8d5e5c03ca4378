"""Keeping a server's folders out of the messages that its clients read."""

import os
import re
import sys
import tempfile
from pathlib import Path

from models.common.files import FIXTURES, home_folder


def without_paths(message: str) -> str:
    """Shortens each path in one of this machine's folders to its last component."""
    named = (value for name, value in os.environ.items() if name.startswith("TAGBOOTH_"))
    roots: list[str | Path] = [
        home_folder(),
        FIXTURES.parent,
        sys.prefix,
        tempfile.gettempdir(),
        Path.home(),
    ]
    folders = {
        str(spelling)
        for root in map(Path, [*roots, *named])
        if root.is_absolute() and root.name
        for spelling in (root, os.path.realpath(root))
    }
    start = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
    path = rf"(?<![\w/])(?:{start})(?![\w-])(?:[/\\][^\s/\\]+)*"
    return re.sub(path, lambda found: Path(found[0]).name, message)
