"""What a job's draft takes from its person's photos, kept so that it outlives the identity."""

import json
from contextlib import suppress
from pathlib import Path

from avatar_engine.distil.run import Run
from avatar_engine.personalise.identity import Identity
from models.common.errors import InputError

_FILE = "look.json"

Look = dict[str, dict[str, str]]
"""`tags` and `colours`."""


def keep_look(folder: Path, identity: Identity) -> None:
    (folder / _FILE).write_text(json.dumps(_look_of(identity)))


def draft_look(run: Run) -> Look | None:
    """None if the job did not keep it, and its identity is gone."""
    if (run.folder / _FILE).is_file():
        kept: Look = json.loads((run.folder / _FILE).read_bytes())
        return kept
    with suppress(InputError):
        return _look_of(run.identity())
    return None


def _look_of(identity: Identity | None) -> Look:
    if identity is None:
        return {"tags": {}, "colours": {}}
    return {"tags": identity.person.tags, "colours": identity.person.colours}
