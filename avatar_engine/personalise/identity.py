"""An identity's folder: one person's photos, and the two adapters that are trained on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from avatar_engine.guidance.sources import Sources
from avatar_engine.manifests import Stored, read_model
from avatar_engine.personalise.photos import SortedPhoto, corrected
from avatar_engine.presets import Tuning
from models.common.errors import InputError
from models.common.files import MANIFEST, atomic_folder, write_manifest
from models.vision.photos import open_photo

PARTS = ("face", "body")
ADAPTER = "pytorch_lora_weights.safetensors"
_KIND, _FORMAT = "identity", 1


class Person(Stored):
    photos: list[SortedPhoto]
    tags: dict[str, str] = {}
    """The tags that were predicted from the photos, as the colours were."""
    colours: dict[str, str] = {}
    sources: Sources
    tuning: Tuning


@dataclass(frozen=True)
class Identity:
    folder: Path
    person: Person

    @classmethod
    def open(cls, folder: Path) -> "Identity":
        return cls(folder, read_model(folder, _KIND, _FORMAT, "person", Person))

    @classmethod
    def start(cls, folder: Path, person: Person, copies: Mapping[str, bytes]) -> "Identity":
        """Creates the folder, or reopens one that has the same photos and settings."""
        if (folder / MANIFEST).is_file() and cls.open(folder).person == person:
            return cls(folder, person)
        with atomic_folder(folder) as scratch:
            scratch.chmod(0o700)
            (scratch / "photos").mkdir()
            for sha256, copy in copies.items():
                (scratch / "photos" / f"{sha256}.jpg").write_bytes(copy)
            cls(scratch, person)._save()
        return cls(folder, person)

    @property
    def is_trained(self) -> bool:
        return all(self.adapter(part).is_file() for part in PARTS)

    @property
    def state(self) -> Literal["new", "tuning", "trained"]:
        if self.is_trained:
            return "trained"
        return "tuning" if (self.folder / "tuning").exists() else "new"

    def adapter(self, name: str) -> Path:
        return self.folder / name / ADAPTER

    def copy_of(self, photo: SortedPhoto) -> Path:
        return self.folder / "photos" / f"{photo.sha256}.jpg"

    def picture(self, photo: SortedPhoto) -> Image.Image:
        return open_photo(self.copy_of(photo).read_bytes())

    def resorted(self, roles: Mapping[str, str]) -> "Identity":
        photos = corrected(self.person.photos, roles)
        if photos != self.person.photos and self.state != "new":
            raise InputError("Fine-tuning has begun, so the sorting can no longer change.", "busy")
        changed = Identity(self.folder, self.person.model_copy(update={"photos": photos}))
        changed._save()
        return changed

    def _save(self) -> None:
        write_manifest(self.folder, _KIND, _FORMAT, {"person": self.person.model_dump(mode="json")})
