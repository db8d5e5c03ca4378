"""What the `tagbooth avatar` commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagbooth import output

if TYPE_CHECKING:
    from avatar_engine.body.choice import BodyChoice

Tags = Annotated[
    list[str] | None, typer.Option(help="Set tags and clothes: side_length=long,top=coat")
]
Colours = Annotated[list[str] | None, typer.Option(help="Set colours: hair=teal,top=c0392b")]
Smplx = Annotated[Path | None, typer.Option(help="Your own SMPL-X .npz, in place of anny's body.")]
Build = Annotated[float, typer.Option(min=0, max=1, help="From masculine (0) to feminine (1).")]
Weight = Annotated[float, typer.Option(min=0, max=1, help="From thin (0) to heavy (1).")]
RunFolder = Annotated[Path, typer.Argument(help="The folder of a run.")]


def wished_look(
    photo: Path | None, tags: list[str] | None, colours: list[str] | None
) -> tuple[dict[str, str], dict[str, str]]:
    """Tags and colours: those typed, over those of the photo."""
    from avatar_engine.figure.style import checked_style
    from models.matching.wishes import parse_pairs

    wished, painted = parse_pairs(tags or []), parse_pairs(colours or [])
    checked_style(wished, painted)
    if photo is None:
        return wished, painted
    from models.matching.look import look_of_photo

    look = look_of_photo(photo, wished)
    output.note(*look.notes)
    return look.tags, look.colours | painted


def body_choice(smplx: Path | None, build: float, weight: float) -> "BodyChoice":
    from avatar_engine.body.choice import checked_body

    return checked_body(smplx, build, weight)
