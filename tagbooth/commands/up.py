"""The commands that run the site and its workers, together or alone."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from models.common.errors import InputError
from models.common.wording import suggest
from tagbooth import output
from tagbooth.commands.serve import Host
from tagbooth.project import open_project

if TYPE_CHECKING:
    from tagbooth.stack import Stack

app = typer.Typer()

Port = Annotated[int, typer.Option(min=1, max=65535, help="The site's port.")]
ModelPort = Annotated[int, typer.Option(min=1, max=65535, help="The model server's port.")]


@app.command()
def up(port: Port = 8000, model_port: ModelPort = 3000) -> None:
    """Run the site, its workers and the model server on 127.0.0.1, until Ctrl-C."""
    from tagbooth.stack import Stack

    with Stack(port, model_port) as stack:
        stack.open_project()
        _run_forever(stack, stack.start_parts())


@app.command()
def demo(
    photos: Annotated[
        Path | None, typer.Option(help="A folder of photos to use, not rendered portraits.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(help="Their tag table, if it is not the folder's tags.csv.")
    ] = None,
    port: Port = 8000,
    model_port: ModelPort = 3000,
) -> None:
    """Fill the project with something to look at, then run it as `up` does."""
    from tagbooth.stack import Stack

    with Stack(port, model_port) as stack:
        stack.open_project()
        from annotation_site.demo import fill_project, match_example

        with output.progress_bar() as progress:
            notes = fill_project(photos, labels, progress)
        output.note(*notes)
        is_serving = stack.start_parts()
        if is_serving and not photos:
            output.say(match_example(stack.model_url), "")
        _run_forever(stack, is_serving)


def _run_forever(stack: "Stack", is_serving: bool) -> None:
    output.say(
        f"Site:          {stack.site_url}",
        f"Model server:  {stack.model_url if is_serving else 'not running'}",
        f"Data:          {stack.home}",
    )
    _show_first_manager()
    output.say("Ctrl-C stops everything.")
    stack.run_forever()


@app.command()
def site(port: Port = 8000, host: Host = "127.0.0.1") -> None:
    """Run one process of the site alone. Any number may share a project."""
    from models.common.ports import listen

    listener = listen(host, port)
    open_project()
    from annotation_site.publishing import publish

    publish()
    _show_first_manager()
    output.say(f"Site:          http://{host}:{port}")
    listener.set_inheritable(True)
    _exec_module("annotation_site.config.server", "--socket", str(listener.fileno()))


@app.command()
def worker(
    queue: Annotated[
        list[str] | None, typer.Option(help="default or training. Without it, both.")
    ] = None,
) -> None:
    """Run one worker alone, for imports, exports and training. Any number may share a project."""
    from annotation_site.config.worker import QUEUES

    for name in queue or ():
        if name not in QUEUES:
            raise InputError(f"There is no queue '{name}'. {suggest(name, QUEUES)}")
    open_project()
    output.say(f"Working on: {', '.join(queue or QUEUES)}")
    _exec_module("annotation_site.config.worker", *(queue or QUEUES))


def _exec_module(module: str, *arguments: str) -> None:
    """Replaces this process, which frees the memory that opening the project has taken."""
    from django.db import connection

    from tagbooth.stack import malloc_variables

    connection.close()
    command = [sys.executable, "-P", "-m", module, *arguments]
    os.execve(sys.executable, command, os.environ | malloc_variables())


def _show_first_manager() -> None:
    from annotation_site.accounts.services import add_first_manager

    if created := add_first_manager():
        output.say(f"Username:      {created[0]}", f"Password:      {created[1]}")
    else:
        output.say("Sign in as before. `tagbooth password manager` replaces a lost password.")
