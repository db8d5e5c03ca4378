"""Commands that put things into the project in TAGBOOTH_HOME, or take them out."""

from pathlib import Path
from typing import Annotated

import typer

from tagbooth import output

app = typer.Typer()
photos = typer.Typer(help="The project's photos.", no_args_is_help=True)
labels = typer.Typer(help="The project's annotations.", no_args_is_help=True)
app.add_typer(photos, name="photos")
app.add_typer(labels, name="labels")

RoundName = Annotated[str, typer.Option("--round", help="The round's name.")]


@photos.command("import")
def import_photos(
    path: Annotated[Path, typer.Argument(help="A folder or a zip.")],
    metadata: Annotated[Path | None, typer.Option(help="FairFace's own CSV.")] = None,
) -> None:
    """Add photos to the library. Those already there are not added again."""
    _open_project()
    from annotation_site.library import photo_import

    with output.progress_bar() as progress:
        report = photo_import.import_photos(
            actor=None, path=path, metadata=metadata, progress=progress
        )
    output.note(*report.problems)
    output.say(str(report))


@labels.command("import")
def import_labels(
    file: Annotated[Path, typer.Argument(help="A tag table.")],
    round_name: RoundName,
    schema: Annotated[
        str | None,
        typer.Option(help="For a new round: hairstyle (the default), portrait or a YAML file."),
    ] = None,
    skip_missing: Annotated[
        bool, typer.Option("--skip-missing", help="Pass over photos that are not in the library.")
    ] = False,
) -> None:
    """Import a tag table into a round, which is made if it is new."""
    _open_project()
    from annotation_site.rounds.labels import import_label_file

    report = import_label_file(
        path=file, round_name=round_name, schema=schema, skip_missing=skip_missing
    )
    output.note(*report.notes)
    output.say(str(report))


@app.command()
def export(
    round_name: RoundName,
    out: Annotated[Path, typer.Option(help="A new folder.")],
    seed: Annotated[int, typer.Option(help="Another seed gives another split.")] = 0,
) -> None:
    """Write a round's photos and tags as a dataset folder."""
    _open_project()
    from annotation_site.rounds.exports import describe, export_round
    from annotation_site.rounds.selectors import round_named

    with output.progress_bar() as progress:
        dataset = export_round(
            actor=None, round=round_named(round_name), folder=out, seed=seed, progress=progress
        )
    output.say(f"Exported {describe(dataset)} to {out}")


@app.command()
def token(name: Annotated[str, typer.Argument(help="Who or what will use it.")]) -> None:
    """Print a new token for the model server."""
    _open_project()
    from annotation_site.accounts.services import create_token

    output.say(create_token(actor=None, name=name))


@app.command()
def password(name: Annotated[str, typer.Argument(help="Whose password to replace.")]) -> None:
    """Print a new password for someone who cannot sign in."""
    _open_project()
    from annotation_site.accounts.services import person_named, reset_password

    output.say(reset_password(actor=None, person=person_named(name)))


def _open_project() -> None:
    from annotation_site.config.project import open_project

    open_project()
