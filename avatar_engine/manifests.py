"""Reading the manifests of runs and identities into pydantic models."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from models.common.errors import InputError
from models.common.files import MANIFEST, read_manifest

Model = TypeVar("Model", bound=BaseModel)


class Stored(BaseModel):
    """A part of a manifest. It cannot change, and an unknown key in it is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def read_model(folder: Path, kind: str, version: int, key: str, model: type[Model]) -> Model:
    """Validates and returns what a folder's manifest holds under `key`."""
    try:
        return model.model_validate(read_manifest(folder, kind, version).get(key))
    except ValidationError:
        raise InputError(f"{folder / MANIFEST} is damaged.", "bad_folder") from None
