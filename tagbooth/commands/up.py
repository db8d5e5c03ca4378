from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from tagbooth import output

app = typer.Typer()

Port = Annotated[int, typer.Option(min=1, max=65535, help="The site's port.")]
ModelPort = Annotated[int, typer.Option(min=1, max=65535, help="The model server's port.")]


@app.command()
def up(port: Port = 8000, model_port: ModelPort = 3000) -> None:
    """Run the site, its workers and the model server on 127.0.0.1, until Ctrl-C."""
    _run(port, model_port)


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

    def fill() -> None:
        from annotation_site.demo import fill_project

        with output.progress_bar() as progress:
            notes = fill_project(photos, labels, progress)
        output.note(*notes)

    def match(model_url: str) -> None:
        from annotation_site.demo import match_example

        output.say(match_example(model_url), "")

    _run(port, model_port, fill, None if photos else match)


def _run(
    port: int,
    model_port: int,
    before: Callable[[], None] | None = None,
    when_serving: Callable[[str], None] | None = None,
) -> None:
    from annotation_site.processes import Stack

    with Stack(port, model_port, tell=output.note) as stack:
        from annotation_site.accounts.services import add_first_manager

        if before:
            before()
        is_serving = stack.start()
        if is_serving and when_serving:
            when_serving(stack.model_url)
        output.say(
            f"Site:          {stack.site_url}",
            f"Model server:  {stack.model_url if is_serving else 'not running'}",
            f"Data:          {stack.home}",
        )
        if created := add_first_manager():
            output.say(f"Username:      {created[0]}", f"Password:      {created[1]}")
        else:
            output.say("Sign in as before. `tagbooth password manager` replaces a lost password.")
        output.say("Ctrl-C stops everything.")
        stack.watch()
