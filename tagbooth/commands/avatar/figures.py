"""The commands that animate and convert a finished avatar, and export the hairstyles."""

from pathlib import Path
from typing import Annotated

import typer

from tagbooth import output
from tagbooth.commands.avatar import options

app = typer.Typer()

Glb = Annotated[Path, typer.Argument(help="A GLB that tagbooth made.")]


@app.command()
def animate(
    avatar: Glb,
    motion: Annotated[Path, typer.Argument(help="A BVH clip, or the word walk or wave.")],
    outputs: Annotated[
        list[Path],
        typer.Option("--out", help="A .glb, or a film as .webp or .gif. May be repeated."),
    ],
) -> None:
    """Give an avatar a motion capture clip."""
    from avatar_engine.export.files import MOVING, check_outputs, save_avatar
    from avatar_engine.export.read_glb import read_glb
    from avatar_engine.motion.choice import chosen_clip

    check_outputs(outputs, MOVING)
    figure, _ = read_glb(avatar)
    clip, notes = chosen_clip(motion, figure.skeleton)
    output.note(*notes)
    for path in outputs:
        save_avatar(figure, path, clip)
        output.say(f"Saved {path}: {len(clip.times):,} frames, {clip.times[-1]:.1f} s")


@app.command()
def convert(avatar: Glb, outputs: options.Outputs) -> None:
    """Save an avatar as VRM or OBJ, or as a portrait or a turntable."""
    from avatar_engine.export.files import check_outputs, save_avatar
    from avatar_engine.export.read_glb import read_glb

    check_outputs(outputs)
    figure, clip = read_glb(avatar)
    for path in outputs:
        save_avatar(figure, path, clip)
        output.say(f"Saved {path}")


@app.command()
def catalogue(out: Annotated[Path, typer.Option(help="A new folder.")]) -> None:
    """Write the figure's hairstyles, with their tags and pictures, as a rendering system."""
    from avatar_engine.figure.catalogue import write_catalogue

    with output.progress_bar() as progress:
        written = write_catalogue(out, progress)
    output.say(f"Saved {len(written.assets)} hairstyles. Use them with: --system {out}")
