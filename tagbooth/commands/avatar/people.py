"""Making an identity from one person's photos."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagbooth import output
from tagbooth.commands.avatar import options

if TYPE_CHECKING:
    from avatar_engine.guidance.sources import Sources
    from avatar_engine.personalise.identity import Person
    from avatar_engine.presets import Tuning

app = typer.Typer()

Sort = Annotated[
    list[str] | None,
    typer.Option(help="Correct the sorting, by name or number: back.jpg=body, 3=face or 4=skip."),
]


@app.command()
def identity(
    photos: Annotated[Path, typer.Argument(help="A folder of one person's photos.")],
    out: Annotated[Path, typer.Option(help="A new folder for the identity.")],
    sort: Sort = None,
    model: options.Model = None,
    controlnet: options.Controlnet = None,
    layout: options.Layout = None,
    preset: options.Preset = "default",
    ablation: options.Ablation = None,
    changes: options.Changes = None,
    yes: options.Yes = False,
) -> None:
    """Fine-tune on a person once, for any number of avatars. The same command resumes."""
    from avatar_engine.guidance.sources import checked_sources
    from avatar_engine.personalise.identity import Identity
    from avatar_engine.presets import load_settings, parse_changes

    tuning = load_settings(preset, parse_changes(changes or []), ablation).tuning
    sources = checked_sources(model=model, controlnet=controlnet, layout=layout)
    person, copies = sorted_person(photos, sort, sources, tuning, yes)
    if not yes:
        options.confirm_slow_run(sources, None, tuning)

    from avatar_engine import pipeline

    options.note_terms_and_device(sources)
    networks = pipeline.open_networks(sources, pose=True)
    with output.progress_bar() as progress:
        pipeline.train_identity(Identity.start(out, person, copies), progress, networks)
    output.say(f"Saved the identity. Use it with: tagbooth avatar create --identity {out}")


def sorted_person(
    folder: Path, sort: list[str] | None, sources: "Sources", tuning: "Tuning", yes: bool
) -> tuple["Person", dict[str, bytes]]:
    """Shows the sorting, and at a terminal lets it be corrected."""
    from avatar_engine.personalise.identity import Person
    from avatar_engine.personalise.photos import check_enough, corrected, files_in, sort_photos
    from models.matching.local import appearance_of_person

    photos, copies = sort_photos(files_in(folder))
    while True:
        pairs = (typed.rpartition("=") for typed in sort or [])
        photos = corrected(photos, {name: role for name, _, role in pairs})
        rows = ([number, one.name, one.role, one.reason] for number, one in enumerate(photos, 1))
        output.print_table(["", "photo", "use", "why"], rows)
        question = "Corrections, such as 3=body 4=skip, or Enter to go on"
        if yes or not sys.stdin.isatty():
            break
        if not (sort := typer.prompt(question, "", show_default=False).replace(",", " ").split()):
            break
    check_enough(photos)
    copies = {photo.sha256: copies[photo.sha256] for photo in photos if photo.role != "skip"}
    appearance = appearance_of_person(copies.values())
    tags, colours = appearance.tags, appearance.colours
    return Person(photos=photos, tags=tags, colours=colours, sources=sources, tuning=tuning), copies
