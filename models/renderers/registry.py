"""Opening a rendering system: built in, published by the site, or in a user's files."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from models.common.errors import InputError
from models.common.wording import listing, suggest
from models.releases.publication import current_published_folder, read_publication
from models.renderers.catalogues import best_carried_catalogue, count_tagged
from models.renderers.dicebear import DiceBearSystem, shipped_catalogue, style_credit, style_names
from models.renderers.own_art import read_art
from models.renderers.pictures import PictureSystem, PromptSystem
from models.renderers.system import Credit, RenderingSystem
from models.tags.catalogue import Catalogue
from models.tags.schema import Schema

DEFAULT_SYSTEM = "notionists"
CREDIT_FILE = "credit.json"
"""Beside a published catalogue: the fields of its Credit."""

Schemas = Schema | Sequence[Schema]
"""Of several, a system is opened in the one that suits its tags best."""


def builtin_names() -> list[str]:
    return style_names()


def list_systems(published: Path | None = None) -> list[dict[str, Any]]:
    """Each system's name, how many tagged assets it has, and its credit."""
    return [
        {"name": name, "assets": count_tagged(path), **asdict(_credit(name, path))}
        for name, path in _catalogues(published).items()
    ]


def open_builtin(name: str, schemas: Schemas) -> RenderingSystem:
    """With the tags that ship, whatever the site has published."""
    return _open_one_of({name: shipped_catalogue(name) for name in style_names()}, name, schemas)


def open_named(name: str, schemas: Schemas, published: Path | None = None) -> RenderingSystem:
    """Never reads the name as a path, so it is safe on what a client sends."""
    return _open_one_of(_catalogues(published), name, schemas)


def open_path(path: Path, schemas: Schemas) -> RenderingSystem:
    """A catalogue or a folder of art. Its assets may be untagged."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    return _users_system(*read_art(path, _listed(schemas)))


def open_system(
    name_or_path: str | Path, schemas: Schemas, published: Path | None = None
) -> RenderingSystem:
    """What `--system` names, ready to search. A name comes before a path that is spelt the same."""
    catalogues = _catalogues(published)
    typed = str(name_or_path)
    if isinstance(name_or_path, str) and _known_as(typed, catalogues):
        system = _open_one_of(catalogues, typed, schemas)
    elif typed and os.path.exists(path := os.path.expanduser(typed)):  # noqa: PTH110, PTH111
        system = open_path(Path(path), schemas)
    else:
        raise InputError(
            f"'{typed[:200]}' is not a rendering system, a catalogue or a folder. "
            + suggest(typed, catalogues),
            "unknown_system",
        )
    if not system.catalogue.tagged.any():
        schema = system.catalogue.schema
        weighted = (tag.name for tag in schema.attributes if tag.weight)
        raise InputError(
            f"No asset of {system.name} has a tag of the schema '{schema.name}' "
            f"({listing(weighted)}). Give it a catalogue with them, or tag it on the site.",
            "empty_catalogue",
        )
    return system


def _catalogues(published: Path | None) -> dict[str, Path]:
    folder = published or current_published_folder()
    catalogues = {name: shipped_catalogue(name) for name in style_names()}
    for name, path in sorted(read_publication(folder).systems.items()):
        catalogues[_known_as(name, catalogues) or name] = folder / path
    return catalogues


def _known_as(typed: str, catalogues: dict[str, Path]) -> str | None:
    return next((name for name in catalogues if name.casefold() == typed.strip().casefold()), None)


def _open_one_of(catalogues: dict[str, Path], typed: str, schemas: Schemas) -> RenderingSystem:
    name = _known_as(typed, catalogues)
    if name is None:
        raise InputError(
            f"'{typed[:80]}' is not a rendering system. {suggest(typed, catalogues)}",
            "unknown_system",
        )
    path = catalogues[name]
    catalogue = best_carried_catalogue(path, _listed(schemas))
    if name in style_names():
        return DiceBearSystem(name, _credit(name, path), catalogue)
    return _users_system(name, _credit(name, path), catalogue, path.parent)


def _listed(schemas: Schemas) -> Sequence[Schema]:
    return [schemas] if isinstance(schemas, Schema) else schemas


def _credit(name: str, catalogue: Path) -> Credit:
    if name not in style_names():
        kept = catalogue.with_name(CREDIT_FILE)
        return Credit(**json.loads(kept.read_bytes())) if kept.exists() else Credit(name)
    credit = style_credit(name)
    if catalogue == shipped_catalogue(name):
        return credit
    return replace(credit, labelled_by=f"published by the site; {credit.labelled_by} as shipped")


def _users_system(name: str, credit: Credit, catalogue: Catalogue, folder: Path) -> RenderingSystem:
    kind = PromptSystem if any(asset.prompt for asset in catalogue.assets) else PictureSystem
    return kind(name, credit, catalogue, folder)
