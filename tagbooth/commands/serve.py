from typing import Annotated

import typer

from tagbooth import output

app = typer.Typer()


@app.command()
def serve(port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Run the model server alone, on 127.0.0.1."""
    from serving import launch

    launch.serve(port, lambda url: output.say(f"Model server: {url}"))
