"""The pictures in a user's folder, and which asset each belongs to. No path leaves the folder."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath

from models.photos import PHOTO_SUFFIXES
from models.tags.catalogue import Asset, Catalogue
from models.tags.errors import InputError
from models.tags.names import NameIndex, tidy_path
from models.tags.wording import listing

MAX_FILES = 500_000


def picture_path(folder: Path, image: str) -> Path:
    """Where a catalogue's `image` cell leads, following links."""
    if "\0" not in image and not PureWindowsPath(image).anchor:
        path = Path(os.path.realpath(folder / image))
        if path.is_relative_to(os.path.realpath(folder)):
            return path
    raise InputError(
        f"The picture '{image[:200]}' is outside the catalogue's folder. "
        "Move it in, and give its path from there.",
        "outside_folder",
    )


def list_pictures(folder: Path) -> list[str]:
    """Paths from the folder, in order, less hidden files and what a Mac leaves in archives."""
    pictures: list[str] = []
    seen = 0
    for parent, folders, names in os.walk(folder):
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            raise InputError(f"{folder} holds more than {MAX_FILES:,} files.", "too_large")
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        within = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        pictures += (
            str(within / name)
            for name in names
            if not name.startswith(".") and name.lower().endswith(tuple(PHOTO_SUFFIXES))
        )
    return sorted(pictures)


def named_after_files(pictures: Sequence[str]) -> dict[str, str]:
    """Asset name → picture. The name drops the extension, unless two pictures would share it."""
    stems = [tidy_path(picture.rpartition(".")[0]) for picture in pictures]
    uses = Counter(stems)
    return {
        stem if uses[stem] == 1 else tidy_path(picture): picture
        for stem, picture in zip(stems, pictures, strict=True)
    }


def with_listed_pictures(catalogue: Catalogue, folder: Path) -> Catalogue:
    """Check the `image` cells, and spell each as its file is spelt."""

    @cache
    def on_disk() -> NameIndex[str]:
        return NameIndex((picture, picture) for picture in list_pictures(folder))

    def found(image: str) -> str | None:
        # Unlike Path.is_file, this answers "no" for a name that is too long to exist.
        if not image or os.path.isfile(picture_path(folder, image)):  # noqa: PTH113
            return image and os.path.normpath(image).replace(os.sep, "/")
        return on_disk().find(image)

    images = {asset.image: found(asset.image) for asset in catalogue.assets}
    if missing := [image[:200] for image, path in images.items() if path is None]:
        raise InputError(
            f"The catalogue lists pictures that are not in {folder}: {listing(missing)}.",
            "missing_picture",
        )
    assets = (replace(asset, image=images[asset.image] or "") for asset in catalogue.assets)
    return replace(catalogue, assets=tuple(assets))


def with_found_pictures(catalogue: Catalogue, pictures: Mapping[str, str]) -> Catalogue:
    """Give assets the pictures that bear their names. Pictures left over become untagged assets."""
    index = NameIndex([*pictures.items(), *((picture, picture) for picture in pictures.values())])
    assets = [
        replace(
            asset, image=asset.image or pictures.get(asset.name) or index.find(asset.name) or ""
        )
        for asset in catalogue.assets
    ]
    names, images = {asset.name for asset in assets}, {asset.image for asset in assets}
    new = [
        Asset(name, image)
        for name, image in pictures.items()
        if name not in names and image not in images
    ]
    no_tags = catalogue.schema.encode({})
    rows = [*zip(assets, catalogue.codes, strict=True), *((asset, no_tags) for asset in new)]
    notes = catalogue.notes
    if assets and new:
        notes += (f"not in the catalogue, so untagged: {listing(asset.name for asset in new)}",)
    if pictures and (bare := [a.name for a in assets if not a.image and not a.prompt]):
        notes += (f"no picture for: {listing(bare)}",)
    return replace(Catalogue.from_rows(catalogue.schema, rows), notes=notes)
