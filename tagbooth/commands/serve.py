from typing import Annotated

import typer

from tagbooth import output

app = typer.Typer()

Host = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 is every one.")]


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
    host: Host = "127.0.0.1",
    only: Annotated[
        str | None, typer.Option(help="predictor or engine: one inner service, as a replica.")
    ] = None,
) -> None:
    """Run the model server alone."""
    from serving import launch

    launch.serve(host, port, lambda url: output.say(f"Model server: {url}"), only)
