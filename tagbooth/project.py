"""What the commands that work on the project share. Its modules load only after it is opened."""

from collections.abc import Callable
from typing import Annotated

import typer

from tagbooth import output

RoundName = Annotated[str, typer.Option("--round", help="The round's name.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what it would do, and stop.")]


def open_project() -> None:
    from annotation_site.config import project

    project.open_project()


def announcer(dry_run: bool) -> Callable[[object], None]:
    """Shows an import's plan before it is carried out. In a dry run, the plan is the result."""
    return lambda plan: None if dry_run else output.note(str(plan))
