"""Continuing a finished avatar under a new prompt."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from avatar_engine.distil.run import Request, Run
from avatar_engine.distil.start import EDITED
from models.common.errors import InputError


def edit_of(parent: Run, prompt: str, folder: Path) -> tuple[Request, Callable[[Path], object]]:
    """→ the request for a run in `folder`, and what furnishes that folder"""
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
    return request, lambda aside: shutil.copyfile(parent.result, aside / EDITED)
