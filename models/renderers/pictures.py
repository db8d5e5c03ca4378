"""Systems whose assets are a user's finished pictures (Bitmoji) or prompts (NovelAI)."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

import yaml

from models.common.errors import InputError
from models.common.files import FIXTURES
from models.renderers.art_folder import picture_path
from models.renderers.system import Appearance, Avatar, Credit, RenderingSystem
from models.tags.catalogue import Catalogue
from models.vision.photos import encode_picture, open_photo, read_photo_bytes

LONGEST_SIDE = 1024
CACHED_PICTURES = 256


class PictureSystem(RenderingSystem):
    """Serves a picture for each asset. Assets with no picture can still be searched."""

    def __init__(self, name: str, credit: Credit, catalogue: Catalogue, folder: Path) -> None:
        super().__init__(name, credit, catalogue)
        self._assets = {asset.name: asset for asset in catalogue.assets}
        self._png = lru_cache(CACHED_PICTURES)(partial(_redrawn, folder))

    def avatar(self, asset: str, appearance: Appearance) -> Avatar:
        if asset not in self._assets:
            raise self.unknown_asset(asset)
        png = partial(self._png, self._assets[asset].image)
        return Avatar(not_drawn=tuple(appearance.parts()), png=png)


def _redrawn(folder: Path, image: str) -> bytes | None:
    """Encodes a picture again as PNG, so that nothing but its pixels is passed on."""
    if not image:
        return None
    data = read_photo_bytes(picture_path(folder, image))
    try:
        return encode_picture(open_photo(data, LONGEST_SIDE), "PNG")
    except InputError as error:
        raise InputError(f"{image}: {error}", error.code) from None


class PromptSystem(PictureSystem):
    """Adds the photo's tags to an asset's prompt. The asset's picture, if any, is a sample."""

    def avatar(self, asset: str, appearance: Appearance) -> Avatar:
        sample = super().avatar(asset, appearance)
        prompt = self._assets[asset].prompt
        if not prompt:
            return sample
        words = {
            part: _words().get(part, {}).get(value) for part, value in appearance.parts().items()
        }
        return replace(
            sample,
            prompt=", ".join(filter(None, [prompt.rstrip(", "), *words.values()])),
            not_drawn=tuple(part for part, phrase in words.items() if not phrase),
        )


@cache
def _words() -> dict[str, dict[str, str]]:
    path = FIXTURES / "systems" / "prompt-words.yaml"
    words: dict[str, dict[str, str]] = yaml.safe_load(path.read_bytes())
    return words
