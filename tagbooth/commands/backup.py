"""Commands that copy a whole project."""

from pathlib import Path
from typing import Annotated

import typer

from models.common.wording import how_many
from tagbooth import output
from tagbooth.project import open_project

app = typer.Typer()


@app.command()
def backup(out: Annotated[Path, typer.Argument(help="A new folder.")]) -> None:
    """Copy the whole project, which may be running, into a folder."""
    open_project()
    from annotation_site.operations.backups import back_up

    contents = back_up(out)
    output.say(f"Backed up the database and {how_many(contents['files'], 'file')} to {out}")


@app.command()
def restore(folder: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Make a project from a backup, in an empty TAGBOOTH_HOME and any empty database and bucket."""
    from annotation_site.operations.restoring import restore_project

    output.say(f"Restored {folder} to {restore_project(folder)}")


@app.command()
def move() -> None:
    """Move the stopped project to TAGBOOTH_DATABASE_URL, TAGBOOTH_STORAGE_URL or both."""
    from annotation_site.config.project import start_django

    start_django()
    from annotation_site.operations.moving import move_project

    output.say(*move_project())
