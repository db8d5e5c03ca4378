"""The commands that distil an avatar from a diffusion model."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from models.tags.errors import InputError
from tagbooth import output
from tagbooth.commands.avatar import options

if TYPE_CHECKING:
    from avatar_engine.distil.run import Request

app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", help="Go ahead on a CPU, however long it takes.")]
_PATIENCE_SECONDS = 1800


@app.command()
def create(
    prompt: Annotated[str, typer.Option(help="Who to make: 'a sailor in a yellow raincoat'.")],
    out: Annotated[Path, typer.Option(help="A new folder for the run.")],
    model: Annotated[
        str | None, typer.Option(help="A hub name, a folder or a checkpoint. Else SD 1.5.")
    ] = None,
    controlnet: Annotated[
        str | None, typer.Option(help="An OpenPose ControlNet, likewise.")
    ] = None,
    layout: Annotated[
        str | None, typer.Option(help="For a checkpoint: a folder with its model's configuration.")
    ] = None,
    preset: Annotated[str, typer.Option(help="default or paper.")] = "default",
    ablation: Annotated[str | None, typer.Option(help="The paper's B, C or D.")] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", help="Change a setting: guidance_scale=30")
    ] = None,
    start: Annotated[
        Literal["figure", "grey", "body"],
        typer.Option(help="Start from the figure, the figure in grey, or a bare body."),
    ] = "figure",
    tags: options.Tags = None,
    colours: options.Colours = None,
    build: options.Build = 0.5,
    weight: options.Weight = 0.5,
    smplx: options.Smplx = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    yes: Yes = False,
) -> None:
    """Make an avatar from a prompt. After an interruption, the same command carries on."""
    from avatar_engine.distil.run import Request, model_sources
    from avatar_engine.presets import load_settings, parse_changes

    if not prompt.strip():
        raise InputError("The prompt is empty.")
    wished, painted = options.wished_look(None, tags, colours)
    request = Request(
        prompt=prompt.strip(),
        settings=load_settings(preset, parse_changes(changes or []), ablation),
        body=options.body_choice(smplx, build, weight),
        start=start,
        tags=wished,
        colours=painted,
        seed=seed,
        **model_sources(model=model, controlnet=controlnet, layout=layout),
    )
    _work(request, out, yes)


@app.command()
def resume(run: options.RunFolder, yes: Yes = False) -> None:
    """Carry on a run from its latest checkpoint."""
    from avatar_engine.distil.run import Run

    _work(Run.open(run).request, run, yes)


@app.command()
def cancel(run: options.RunFolder) -> None:
    """Stop a run after its current step. It can be resumed."""
    from avatar_engine.distil.run import Run

    Run.open(run).cancel()
    output.say(f"{run} will stop after its current step.")


@app.command()
def status(run: options.RunFolder, as_json: output.AsJson = False) -> None:
    """Say how far a run is."""
    from avatar_engine.distil.run import Run

    progress = Run.open(run).progress()
    if as_json:
        output.print_json(progress)
    else:
        output.say("{state}: {stage}, {done:,} of {total:,}".format(**progress))
        output.say(*filter(None, [progress.get("error")]))


def _work(request: "Request", folder: Path, yes: bool) -> None:
    from avatar_engine import pipeline
    from avatar_engine.distil.run import Cancelled, Run

    Run.check_folder(folder, request)
    if pipeline.best_device().type == "cpu" and not yes:
        _ask_for_patience(request)
    try:
        with output.progress_bar() as progress:
            avatar = pipeline.create(request, folder, progress)
    except Cancelled:
        output.say(f"Cancelled. To carry on: tagbooth avatar resume {folder}")
        raise typer.Exit(1) from None
    output.say(f"Saved {avatar}, with an OBJ and a turntable beside it.")


def _ask_for_patience(request: "Request") -> None:
    from avatar_engine.guidance.cost import expected_cpu_seconds

    seconds = expected_cpu_seconds(request.settings)
    if seconds < _PATIENCE_SECONDS and Path(request.model).exists():
        return
    warning = (
        f"There is no GPU. With Stable Diffusion 1.5, a download of up to 6 GB, this CPU would "
        f"take about {seconds / 3600:,.1f} hours.\n"
        "A draft takes seconds: tagbooth avatar draft PHOTO --out avatar.glb\n"
    )
    if not (sys.stdin.isatty() and typer.confirm(f"{warning}Go ahead all the same?", err=True)):
        raise InputError(f"{warning}To go ahead, add --yes.", "no_gpu")
