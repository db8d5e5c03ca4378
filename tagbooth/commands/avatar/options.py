"""What the `tagbooth avatar` commands have in common."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from models.common.errors import InputError
from tagbooth import output

if TYPE_CHECKING:
    from avatar_engine.guidance.sources import Sources
    from avatar_engine.presets import Settings, Tuning

Outputs = Annotated[
    list[Path],
    typer.Option(
        "--out",
        help="A .glb, .vrm, .obj or .png, or a turntable as .webp or .gif. May be repeated.",
    ),
]
Tags = Annotated[
    list[str] | None, typer.Option(help="Set tags and clothes: side_length=long,top=coat")
]
Colours = Annotated[list[str] | None, typer.Option(help="Set colours: hair=teal,top=c0392b")]
Smplx = Annotated[Path | None, typer.Option(help="Your own SMPL-X .npz, in place of anny's body.")]
Build = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="From masculine (0) to feminine (1). Else by the tags."),
]
Weight = Annotated[
    float | None, typer.Option(min=0, max=1, help="From thin (0) to heavy (1). Else by the tags.")
]
Model = Annotated[
    str | None, typer.Option(help="A hub name, a folder or a checkpoint. Else SD 1.5.")
]
Controlnet = Annotated[str | None, typer.Option(help="An OpenPose ControlNet, likewise.")]
Layout = Annotated[str | None, typer.Option(help="For a checkpoint: a model of the same build.")]
Preset = Annotated[str, typer.Option(help="default, paper or miniature.")]
Ablation = Annotated[str | None, typer.Option(help="The paper's B, C, D or E.")]
Changes = Annotated[list[str] | None, typer.Option("--set", help="Change a setting: voxel=0.008")]
Yes = Annotated[bool, typer.Option("--yes", help="Ask nothing, and go ahead even on a CPU.")]
RunFolder = Annotated[Path, typer.Argument(help="The folder of a run.")]

_SLOW_RUN_SECONDS = 1800


def typed_appearance(
    tags: list[str] | None, colours: list[str] | None, predictor: Path | None = None
) -> tuple[dict[str, str], dict[str, str]]:
    """Returns the typed tags and colours, checked. A served predictor's own tags are translated."""
    from avatar_engine.figure.style import checked_style
    from models.matching.options import parse_pairs
    from models.predictor.served import served_predictors

    own_tags = served_predictors(predictor).chain.in_starter_schema(parse_pairs(tags or []))
    own_colours = parse_pairs(colours or [])
    checked_style(own_tags, own_colours)
    return own_tags, own_colours


def note_terms_and_device(sources: "Sources") -> None:
    from models.devices import cuda_problem

    output.note(sources.licence_note, *filter(None, [cuda_problem()]))


def confirm_slow_run(
    sources: "Sources", settings: "Settings | None", tuning: "Tuning | None"
) -> None:
    from avatar_engine.guidance.cost import expected_cpu_seconds, slow_run_warning
    from models.devices import best_device

    if best_device().type != "cpu":
        return
    seconds = expected_cpu_seconds(settings, tuning)
    if seconds < _SLOW_RUN_SECONDS and Path(sources.model).exists():
        return
    offer = "A draft takes seconds: tagbooth avatar draft PHOTO --out avatar.glb"
    warning = f"{slow_run_warning(seconds)}\n{offer}\n"
    if not (sys.stdin.isatty() and typer.confirm(f"{warning}Go ahead all the same?", err=True)):
        raise InputError(f"{warning}To go ahead, add --yes.", "no_gpu")
