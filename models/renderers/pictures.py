"""Systems whose assets are a user's finished pictures, such as Bitmoji's or MetaHuman's."""

from functools import lru_cache, partial
from pathlib import Path

from models.common.errors import InputError
from models.renderers.art_folder import picture_path
from models.renderers.system import Avatar, Credit, Look, unknown_asset
from models.tags.catalogue import Catalogue
from models.vision.photos import encode_picture, open_photo, read_photo_bytes

LONGEST_SIDE = 1024
CACHED_PICTURES = 256


class PictureSystem:
    """An asset need not have a picture: a catalogue of tags alone can still be searched."""

    def __init__(self, name: str, credit: Credit, catalogue: Catalogue, folder: Path) -> None:
        self.name = name
        self.credit = credit
        self.catalogue = catalogue
        self._assets = {asset.name: asset for asset in catalogue.assets}
        self._png = lru_cache(CACHED_PICTURES)(partial(_redrawn, folder))

    def preview(self, asset: str) -> bytes | None:
        return self.avatar(asset, Look()).png()

    def avatar(self, asset: str, look: Look) -> Avatar:
        if asset not in self._assets:
            raise unknown_asset(self, asset)
        png = partial(self._png, self._assets[asset].image)
        return Avatar(not_drawn=tuple(look.parts()), png=png)


def _redrawn(folder: Path, image: str) -> bytes | None:
    """Only pixels are passed on, whatever else the file holds."""
    if not image:
        return None
    data = read_photo_bytes(picture_path(folder, image))
    try:
        return encode_picture(open_photo(data, LONGEST_SIDE), "PNG")
    except InputError as error:
        raise InputError(f"{image}: {error}", error.code) from None
