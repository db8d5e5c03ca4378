"""What the site publishes for the model server, which has no database.

Catalogues, pictures and predictors are written first and never changed. Replacing the manifest
that names them is the one step that makes a change visible.
"""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from models.tags.files import MANIFEST, read_manifest, write_manifest

FORMAT = 1


@dataclass(frozen=True)
class Publication:
    token_hashes: tuple[str, ...] = ()
    predictor: str | None = None
    """The released predictor's folder, relative to the published folder. None is the starter."""
    systems: Mapping[str, str] = field(default_factory=dict)
    """Name → catalogue, relative to the published folder and in the released predictor's schema.

    Under the name of a built-in system, the catalogue replaces that system's tags.
    """


def home_folder() -> Path:
    return (
        Path(os.environ.get("TAGBOOTH_HOME") or user_data_path("tagbooth")).expanduser().resolve()
    )


def published_folder() -> Path:
    return home_folder() / "published"


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def write_publication(folder: Path, publication: Publication) -> None:
    write_manifest(folder, "publication", FORMAT, asdict(publication))


def read_publication(folder: Path) -> Publication:
    if not (folder / MANIFEST).exists():
        return Publication()
    manifest = read_manifest(folder, "publication", FORMAT)
    return Publication(tuple(manifest["token_hashes"]), manifest["predictor"], manifest["systems"])
