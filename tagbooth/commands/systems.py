import typer

from tagbooth import output

app = typer.Typer()
systems = typer.Typer(help="The rendering systems that avatars come from.", no_args_is_help=True)
app.add_typer(systems, name="systems")


@systems.command("list")
def list_(as_json: output.AsJson = False) -> None:
    """List the rendering systems, with their tagged assets, artists and licences."""
    from models.renderers.registry import DEFAULT_SYSTEM, list_systems

    rows = list_systems()
    if as_json:
        output.print_json(rows)
        return
    output.print_table(
        ["name", "assets", "artist", "licence", "tags"],
        (
            [row[key] for key in ("name", "assets", "artist", "licence", "labelled_by")]
            for row in rows
        ),
    )
    output.say(f"\nThe default is {DEFAULT_SYSTEM}.")
