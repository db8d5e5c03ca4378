"""Helpers for writing messages and comparing typed names."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def spelling_key(text: str) -> str:
    """Returns a key for comparing names that ignores letter case and how words are separated."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "_", text.strip().casefold())


def how_many(count: int, noun: str) -> str:
    """Returns a count with its noun, such as "1 photo" or "1,200 photos"."""
    return f"{count:,} {noun}" + "s" * (count != 1)


def figure(value: float | None, pattern: str = ".3f") -> str:
    """Formats a number, or a dash if it is undefined."""
    return "–" if value is None else format(value, pattern)


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """Returns a sentence that points from a mistyped name to the right ones."""
    names = list(choices)
    nearest = get_close_matches(wrong.casefold()[:100], names, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {listing(names, most=20)}." if names else "There are none yet."


def listing(names: Iterable[str], most: int = 5) -> str:
    """Joins the first few names with commas, and counts the rest."""
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def markdown_text(text: str) -> str:
    """Escapes users' text for Markdown. An underscore inside a word needs no escape."""
    return re.sub(r"([\\`*\[\]<>|#&~!]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


def markdown_row(*cells: str) -> str:
    return f"| {' | '.join(map(markdown_text, cells))} |"
