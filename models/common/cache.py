"""Where things that are slow to make and safe to delete are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    root = Path(os.environ.get("TAGBOOTH_CACHE") or user_cache_path("tagbooth"))
    return root.expanduser().resolve()


def cache_folder(name: str) -> Path:
    folder = cache_root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
