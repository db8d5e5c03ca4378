"""The pictures in a user's folder, and which asset each belongs to. No path leaves the folder."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PureWindowsPath

from models.common.errors import InputError
from models.common.file_names import NameIndex, tidy_path
from models.common.wording import listing
from models.tags.catalogue import Asset, Catalogue
from models.vision.photo_folders import is_litter, is_picture_name, list_files

_RARER_SUFFIXES = (".avif", ".bmp", ".gif", ".hif", ".jpe", ".mpo", ".tif", ".tiff")


def picture_path(folder: Path, image: str) -> Path:
    """Resolves an `image` cell, following links, and refuses one that leaves the folder."""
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
    return list(filter(is_picture_name, list_files(folder)))


def named_after_files(pictures: Sequence[str]) -> dict[str, str]:
    """Maps asset names to pictures. A name drops the extension, unless two would then be equal.

    A picture in an everyday format keeps the short name beside a namesake in a rarer one.
    """
    keys = [
        (tidy_path(picture.rpartition(".")[0]), picture.lower().endswith(_RARER_SUFFIXES))
        for picture in pictures
    ]
    uses = Counter(keys)
    return {
        tidy_path(picture) if uses[stem, False] + is_rarer * uses[stem, True] > 1 else stem: picture
        for (stem, is_rarer), picture in zip(keys, pictures, strict=True)
    }


def with_listed_pictures(catalogue: Catalogue, folder: Path) -> Catalogue:
    """Checks the `image` cells, and spells each as its file is spelt."""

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


def with_pictures_beside(catalogue: Catalogue, folder: Path) -> Catalogue:
    """Gives assets the pictures that bear their names, in a folder that may hold anything else.

    No other picture becomes an asset, and no folder is searched that a name does not lead to.
    """
    subfolders = {
        ".",
        *(tidy_path(asset.name).rpartition("/")[0] or "." for asset in catalogue.assets),
    }
    pictures = [
        path.relative_to(folder).as_posix()
        for subfolder in subfolders
        if ".." not in subfolder
        and not PureWindowsPath(subfolder).anchor
        and os.path.isdir(folder / subfolder)  # noqa: PTH112
        for path in (folder / subfolder).iterdir()
        if is_picture_name(path.name) and not is_litter(path.name)
    ]
    assets = _with_namesakes(catalogue.assets, named_after_files(pictures))
    return replace(catalogue, assets=tuple(assets))


def with_found_pictures(catalogue: Catalogue, pictures: Mapping[str, str]) -> Catalogue:
    """Gives assets the pictures that bear their names.

    Pictures left over become untagged assets.
    """
    assets = _with_namesakes(catalogue.assets, pictures)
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


def _with_namesakes(assets: Sequence[Asset], pictures: Mapping[str, str]) -> list[Asset]:
    index = NameIndex([*pictures.items(), *((picture, picture) for picture in pictures.values())])
    return [
        replace(
            asset, image=asset.image or pictures.get(asset.name) or index.find(asset.name) or ""
        )
        for asset in assets
    ]
