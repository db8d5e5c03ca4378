"""Matching the file names in a table to the files that are really there."""

import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from models.common.errors import InputError
from models.common.wording import listing

Target = TypeVar("Target")


def tidy_path(name: str) -> str:
    """Returns one spelling for a relative path, whether typed on Windows, macOS or Linux."""
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def name_key(name: str) -> str:
    """Returns a key for comparing names.

    It ignores letter case, invisible characters, and the `.0` that pandas puts after a number.
    """
    key = _visible(name).casefold()
    return key[:-2] if key.endswith(".0") and key[:-2].isdecimal() else key


class Spellings:
    """Gives each of a file's annotators one name: the first of its spellings."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._known: dict[str, str] = {}

    def of(self, name: str) -> str:
        if name not in self._known:
            self._known[name] = self._first.setdefault(name_key(name), name.strip())
        return self._known[name]


class NameIndex(Generic[Target]):
    """Finds `train/1.jpg` as `Train/1.JPG`, `data/train/1.jpg` or `1.jpg`; never as `val/1.jpg`."""

    def __init__(self, named: Iterable[tuple[str, Target]]) -> None:
        self._by_suffix: dict[str, list[tuple[str, Target]]] = {}
        for name, target in named:
            entry = (tidy_path(name), target)
            for suffix in _suffixes(entry[0]):
                if suffix in self._by_suffix:
                    self._by_suffix[suffix].append(entry)
                else:
                    self._by_suffix[suffix] = [entry]  # smaller than a list that was appended to

    def find(self, name: str) -> Target | None:
        tidy = tidy_path(name)
        longer = self._by_suffix.get(_folded(tidy), [])
        found = (
            [entry for entry in longer if entry[0] == tidy]
            or self._whole(_folded(tidy))
            or longer
            or next(filter(None, map(self._whole, _suffixes(tidy))), [])
        )
        if any(target != found[0][1] for _, target in found):
            paths = dict.fromkeys(entry[0] for entry in found)
            raise InputError(
                f"'{name}' could be any of {listing(paths)}. Give its folder too."
                if len(paths) > 1
                else f"{len(found)} different files are called '{name}'.",
                "ambiguous_name",
            )
        return found[0][1] if found else None

    def _whole(self, key: str) -> list[tuple[str, Target]]:
        return [entry for entry in self._by_suffix.get(key, []) if _folded(entry[0]) == key]


def _suffixes(path: str) -> list[str]:
    parts = _folded(path).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _folded(path: str) -> str:
    return (path if path.isascii() else _visible(path)).casefold()


def _visible(name: str) -> str:
    """Returns the name with plain single spaces, and without zero-width characters."""
    if not name.isascii():
        letters = (letter for letter in name if unicodedata.category(letter) != "Cf")
        name = unicodedata.normalize("NFC", "".join(letters))
    return " ".join(name.split())
