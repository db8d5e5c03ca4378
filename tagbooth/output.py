"""Printing. Results go to standard output; notes and progress go to standard error."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]

_WIDEST_TABLE = 400

# Names come from users' files, so nothing in them may be read as markup.
stdout = Console(markup=False, highlight=False, emoji=False)
stderr = Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(*lines: str) -> None:
    for line in lines:
        stdout.print(line, soft_wrap=True)


def note(*lines: str) -> None:
    for line in lines:
        stderr.print(line, soft_wrap=True)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*header, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    # Words and figures stay whole, even where that is wider than the terminal or a pipe's 80.
    table.width = stdout.measure(table, options=stdout.options.update_width(_WIDEST_TABLE)).maximum
    stdout.print(table, crop=False)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function to call with the stage, and how many of how many are done."""
    with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )
