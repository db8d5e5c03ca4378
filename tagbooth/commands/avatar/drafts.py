"""Drafting an avatar from photos and words, and listing the words that a draft knows."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from models.common.errors import InputError
from tagbooth import output
from tagbooth.commands.avatar import options

if TYPE_CHECKING:
    from avatar_engine.figure.style import Look
    from avatar_engine.likeness import Likeness

app = typer.Typer()


@app.command()
def draft(
    outputs: options.Outputs,
    photos: Annotated[
        list[Path] | None,
        typer.Argument(help="Photos of one person, or a folder. A full-body one gives the outfit."),
    ] = None,
    prompt: Annotated[
        str, typer.Option(help="'a sailor in a yellow coat', or with photos '[V] with red hair'.")
    ] = "",
    look: Annotated[
        Literal["stylised", "lifelike"],
        typer.Option(help="A lifelike avatar's file holds the face from the photos."),
    ] = "stylised",
    detail: Annotated[
        Literal["low", "medium", "high"], typer.Option(help="Low has under 8,000 triangles.")
    ] = "medium",
    edit: Annotated[
        Path | None,
        typer.Option(help="Start from an earlier draft: a file of what --json printed."),
    ] = None,
    tags: options.Tags = None,
    colours: options.Colours = None,
    build: options.Build = None,
    weight: options.Weight = None,
    smplx: options.Smplx = None,
    predictor: Annotated[
        Path | None, typer.Option(help="A predictor folder, to answer before the served ones.")
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """Make an avatar from photos, words or both, in seconds, on a CPU."""
    from dataclasses import replace

    from avatar_engine.body.choice import checked_body
    from avatar_engine.draft import Wishes, make_draft
    from avatar_engine.export.files import check_outputs, save_avatar
    from avatar_engine.likeness import Likeness
    from avatar_engine.personalise.wording import check_prompt

    check_outputs(outputs)
    check_prompt(prompt, has_person=bool(photos or edit))
    body = checked_body(smplx, build, weight)
    wishes = Wishes(prompt, *options.typed_appearance(tags, colours, predictor), look, detail)
    earlier = _earlier_draft(edit) if edit else None
    likeness = _likeness_in(photos, look, predictor) if photos else Likeness()
    if earlier:
        likeness = replace(likeness, tags=earlier.tags, colours=earlier.colours)
    made = make_draft(wishes, likeness, body)
    output.note(*body.notes)
    if made.why_stylised:
        output.note(f"{made.why_stylised} The avatar has the stylised look instead.")
    if made.unused:
        unused = ", ".join(made.unused)
        output.note(f"These words could not be used: {unused}. See `tagbooth avatar words`.")
    if not as_json:
        output.say(",".join(f"{name}={option}" for name, option in made.style.tags.items()))
    for path in outputs:
        save_avatar(made.avatar, path)
        (output.note if as_json else output.say)(f"Saved {path}")
    if as_json:
        style = made.style
        output.print_json({"tags": style.tags, "colours": style.colours, "unused": made.unused})


@app.command()
def words(
    topic: Annotated[
        str | None, typer.Argument(help="List the words for hair, hat, roles, colours…")
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """List the tags that a draft takes, or the words that its prompt may use."""
    from avatar_engine.figure.palette import PARTS
    from avatar_engine.figure.vocabulary import figure_schema
    from avatar_engine.words import words_by_topic
    from models.matching.options import one_of

    topics = words_by_topic()
    tags = {one.name: one.option_names for one in figure_schema().attributes}
    if topic:
        listed = topics[one_of(tuple(topics), topic, "a topic")]
        return output.print_json(listed) if as_json else output.say(", ".join(listed))
    if as_json:
        return output.print_json({"tags": tags, "parts": PARTS, "words": topics})
    output.say("Options of --tags:", *(f"  {name}: {' '.join(tags[name])}" for name in tags))
    output.say("", "Parts of --colours:", f"  {' '.join(PARTS)}")
    output.say(
        "", "Words of --prompt, with `tagbooth avatar words TOPIC`:", f"  {' '.join(topics)}"
    )
    return None


def _likeness_in(paths: list[Path], look: "Look", predictor: Path | None) -> "Likeness":
    from avatar_engine.likeness import read_likeness
    from models.common.avatar_limits import MAX_PERSON_PHOTOS
    from models.matching.local import appearance_in_files, photos_in
    from models.predictor.served import served_predictors

    files, passed_over = photos_in(list(map(str, paths)))
    if len(files) > MAX_PERSON_PHOTOS:
        raise InputError(f"Give at most {MAX_PERSON_PHOTOS} photos of one person.", "too_large")
    photos, seen = appearance_in_files(files, served_predictors(predictor))
    output.note(*passed_over, *seen.notes)
    return read_likeness(photos, seen.tags, seen.colours, look)


def _earlier_draft(path: Path) -> "Likeness":
    from pydantic import BaseModel, ValidationError

    from avatar_engine.likeness import Likeness
    from models.common.files import MEGABYTE, read_text

    class Printed(BaseModel):
        tags: dict[str, str]
        colours: dict[str, str]

    problem = f"{path} is not what `tagbooth avatar draft --json` prints."
    if path.suffix.lower() in (".glb", ".vrm", ".obj", ".png"):
        raise InputError(problem)
    try:
        printed = Printed.model_validate_json(read_text(path, MEGABYTE))
    except ValidationError:
        raise InputError(problem) from None
    return Likeness(printed.tags, printed.colours)
