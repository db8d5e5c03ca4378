"""Pieces of messages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def spelling_key(text: str) -> str:
    """What is left of a name once letter case and the kind of word gap are set aside."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "_", text.strip().casefold())


def how_many(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that points from a mistyped name to the right ones."""
    names = list(choices)
    nearest = get_close_matches(wrong.casefold()[:100], names, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {listing(names, most=20)}." if names else "There are none yet."


def listing(names: Iterable[str], most: int = 5) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def markdown_text(text: str) -> str:
    """Users' names stay text in Markdown. An underscore inside a word is text already."""
    return re.sub(r"([\\`*\[\]<>|#&~!]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


def markdown_row(*cells: str) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"
