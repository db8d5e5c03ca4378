"""The commands that distil an avatar from a diffusion model."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from models.common.errors import InputError
from tagbooth import output
from tagbooth.commands.avatar import options, people

if TYPE_CHECKING:
    from avatar_engine.distil.run import Request

app = typer.Typer()

Out = Annotated[Path, typer.Option(help="A new folder for the run.")]


@app.command()
def create(
    out: Out,
    prompt: Annotated[
        str, typer.Option(help="'a sailor in a yellow coat', or with photos '[V] with red hair'.")
    ] = "",
    photos: Annotated[Path | None, typer.Option(help="A folder of one person's photos.")] = None,
    identity: Annotated[Path | None, typer.Option(help="From `tagbooth avatar identity`.")] = None,
    sort: people.Sort = None,
    model: options.Model = None,
    controlnet: options.Controlnet = None,
    layout: options.Layout = None,
    preset: options.Preset = "default",
    ablation: options.Ablation = None,
    changes: options.Changes = None,
    start: Annotated[
        Literal["figure", "grey", "body"],
        typer.Option(help="Start from the figure, the figure in grey, or a bare body."),
    ] = "figure",
    look: Annotated[
        Literal["stylised", "lifelike"],
        typer.Option(help="Only a lifelike head holds the face from the photos."),
    ] = "lifelike",
    tags: options.Tags = None,
    colours: options.Colours = None,
    build: options.Build = None,
    weight: options.Weight = None,
    smplx: options.Smplx = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    yes: options.Yes = False,
) -> None:
    """Make an avatar from a prompt, a person, or both. The same command resumes a stopped run."""
    from avatar_engine.body.choice import checked_body
    from avatar_engine.distil.run import OWN_IDENTITY, Request
    from avatar_engine.guidance.sources import checked_sources
    from avatar_engine.personalise.identity import Identity
    from avatar_engine.presets import load_settings, parse_changes

    if photos and identity:
        raise InputError("Give either --photos or --identity.")
    if sort and not photos:
        raise InputError("--sort goes with --photos.")
    known = Identity.open(identity).person.sources if identity else None
    own_tags, own_colours = options.typed_appearance(tags, colours)
    whose = os.path.relpath(identity.resolve(), out.resolve()) if identity else None
    request = Request(
        prompt=prompt.strip(),
        settings=load_settings(preset, parse_changes(changes or []), ablation),
        sources=checked_sources(known, model=model, controlnet=controlnet, layout=layout),
        identity=OWN_IDENTITY if photos else whose,
        body=checked_body(smplx, build, weight),
        start=start,
        look=look,
        tags=own_tags,
        colours=own_colours,
        seed=seed,
    ).checked()
    if known and known.model != request.sources.model:
        output.note(f"The identity was fine-tuned on {known.model}, and suits that model best.")
    if not photos:
        return _work(request, out, yes)
    person, copies = people.sorted_person(
        photos, sort, request.sources, request.settings.tuning, yes
    )
    if (out / OWN_IDENTITY).exists() and Identity.open(out / OWN_IDENTITY).person != person:
        raise InputError(f"{out} holds a run of other photos. Choose a new folder.", "exists")
    return _work(request, out, yes, lambda run: Identity.start(run / OWN_IDENTITY, person, copies))


@app.command()
def edit(
    run: options.RunFolder,
    prompt: Annotated[str, typer.Option(help="What the avatar should become.")],
    out: Out,
    yes: options.Yes = False,
) -> None:
    """Continue a finished avatar under a new prompt, as a new run."""
    from avatar_engine.distil.run import Run
    from avatar_engine.distil.start import edit_of

    request, add_files = edit_of(Run.open(run), prompt, out)
    _work(request, out, yes, add_files)


@app.command()
def resume(run: options.RunFolder, yes: options.Yes = False) -> None:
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


@app.command()
def score(
    avatar: Annotated[Path, typer.Argument(help="A finished run, or a GLB that tagbooth made.")],
    prompt: Annotated[str | None, typer.Option(help="Else the run's own.")] = None,
    model: Annotated[
        str | None, typer.Option(help="A CLIP-style model, by name or folder. Else SigLIP 2.")
    ] = None,
    views: Annotated[Path | None, typer.Option(help="Save the 25 renders in this folder.")] = None,
    as_json: output.AsJson = False,
) -> None:
    """Score how well an avatar fits its prompt, from 25 viewpoints."""
    from avatar_engine.scoring import score_avatar

    report = score_avatar(avatar, prompt, model, views)
    if as_json:
        output.print_json(report)
    else:
        output.say("{score:.2f} by {model} for '{prompt}'".format(**report))


def _work(
    request: "Request",
    folder: Path,
    yes: bool,
    add_files: Callable[[Path], object] = lambda _: None,
) -> None:
    from avatar_engine import pipeline
    from avatar_engine.distil.run import OWN_IDENTITY, Cancelled, Run

    Run.check_folder(folder, request)
    if not yes:
        tuning = request.settings.tuning if request.identity == OWN_IDENTITY else None
        options.confirm_slow_run(request.sources, request.settings, tuning)
    options.note_terms_and_device(request.sources)
    try:
        with output.progress_bar() as progress:
            avatar = pipeline.create(request, folder, progress, add_files=add_files)
    except Cancelled:
        output.say(f"Cancelled. To carry on: tagbooth avatar resume {folder}")
        raise typer.Exit(1) from None
    output.say(f"Saved {avatar}, with an OBJ and a turntable beside it.")
