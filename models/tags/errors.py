"""The one exception that means "the input is wrong", as opposed to "the program is wrong"."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec


class InputError(Exception):
    """Bad input. The message is shown to the user as it is; programs branch on the code."""

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(message, code)
        self.message = message
        self.code = code

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


def require_extra(module: str, extra: str, needed_by: str) -> None:
    if find_spec(module) is None:
        message = f'{needed_by} needs an extra. In a checkout, run: pip install ".[{extra}]"'
        raise InputError(message, "missing_extra")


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
