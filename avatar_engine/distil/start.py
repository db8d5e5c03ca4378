"""What a run starts from: a figure built from tags, or a finished avatar that it edits."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from avatar_engine.body.body import Body
from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.body.wrapping import on_joints
from avatar_engine.distil.run import Request, Run
from avatar_engine.draft import Wishes, chosen_style
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.figure.figure import Figure, bare_figure, figure_on, greyed
from avatar_engine.figure.proportions import body_for
from avatar_engine.figure.style import Style
from avatar_engine.geometry.mesh import Piece
from models.common.errors import InputError

EDITED = "start.glb"


def starting_style(request: Request, tags: Mapping[str, str], colours: Mapping[str, str]) -> Style:
    """Returns the style of the photos' tags and colours, changed as the request asks."""
    return chosen_style(Wishes(request.prompt, request.tags, request.colours), tags, colours)[0]


def starting_figure(
    request: Request, style: Style | None = None, folder: Path | None = None
) -> Figure:
    style = style or starting_style(request, {}, {})
    # A diffusion model expects true proportions, and a field needs the stylised look's solid hair.
    body = body_for(replace(style, look="lifelike"), request.body)
    if folder and request.is_edit:
        return _figure_of(read_glb(folder / EDITED)[0], body)
    if request.start != "body":
        figure = figure_on(body, style)
    else:
        figure = bare_figure(smplx_body(request.body.smplx) if request.body.smplx else body)
    return greyed(figure) if request.start == "grey" else figure


def run_style(run: Run) -> Style:
    if identity := run.identity():
        return starting_style(run.request, identity.person.tags, identity.person.colours)
    return starting_style(run.request, {}, {})


def _figure_of(avatar: Avatar, body: Body) -> Figure:
    pieces = [
        Piece(part.mesh, name=part.name, uvs=part.uvs, texture=part.texture.pixels)
        for part in avatar.parts
    ]
    return Figure(on_joints(body, avatar.skeleton), pieces)


def edit_of(parent: Run, prompt: str, folder: Path) -> tuple[Request, Callable[[Path], object]]:
    """Returns the request for an edit in `folder`, and the `add_files` for `Run.start`."""
    if not parent.result.is_file():
        raise InputError("Only a finished avatar can be edited.", "not_ready")
    if not prompt.strip():
        raise InputError("Say in the prompt what the avatar should become.")
    identity = parent.identity()
    changes = {
        "prompt": prompt.strip(),
        "is_edit": True,
        "identity": identity and os.path.relpath(identity.folder.resolve(), folder.resolve()),
    }
    request = parent.request.model_copy(update=changes).checked()
    return request, lambda scratch: shutil.copyfile(parent.result, scratch / EDITED)
