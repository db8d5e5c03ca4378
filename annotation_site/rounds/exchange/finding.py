"""Which of the project's items a file of annotations speaks of."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from annotation_site.library.models import Item, PhotoName, System
from annotation_site.library.selectors import default_system, photo_index
from annotation_site.rounds.models import Round
from models.common.errors import InputError
from models.common.files import content_hash
from models.common.wording import listing
from models.datasets.splits import hash_in_name
from models.labels.addresses import UploadIndex
from models.labels.labels import SYSTEM, Labels, Subject


@dataclass
class Found:
    ids: dict[Subject, int] = field(default_factory=dict)
    unclear: dict[int, InputError] = field(default_factory=dict)
    """Photos of the round that were found by a name which another photo answers to as well.

    An earlier export of the round names them so. Any other file gets the error.
    """

    @property
    def notes(self) -> list[str]:
        names = defaultdict(list)
        for subject, item_id in self.ids.items():
            names[item_id].append(subject.name)
        same = [" and ".join(dict.fromkeys(own)) for own in names.values() if len(own) > 1]
        return [
            *[f"Took several names or addresses for one photo: {listing(same)}"] * bool(same),
            *(f"{error} The round has these answers for one." for error in self.unclear.values()),
        ]


def item_key(name: str, sha256: str) -> str:
    """Return the key by which files know an item: the hash of a photo, or of an asset's name."""
    return sha256 or content_hash(name.encode())


def find_items(labels: Labels, system: str, round: Round | None) -> Found:
    """Find the labels' items among the photos and a system's assets.

    `round` is None if it is new.
    """
    assets = dict(Item.objects.filter(system__name=system).values_list("name", "pk"))
    keys = {subject: subject.key or hash_in_name(subject.name) for subject in labels.subjects}
    by_key = {item_key(name, ""): pk for name, pk in assets.items()}
    if any(keys.values()):
        by_key.update(Item.objects.photos().values_list("sha256", "pk").iterator())
    found, named = Found(), []
    for subject, key in keys.items():
        if subject.system and subject.system.casefold() != system.casefold():
            continue
        if key in by_key:
            found.ids[subject] = by_key[key]
        elif subject.system and subject.name in assets:
            found.ids[subject] = assets[subject.name]
        elif not subject.key and not subject.system:
            named.append(subject)
    if round and not any(subject.system for subject in labels.subjects):
        found.ids |= _assets_named(named, round)
    uploads = UploadIndex(PhotoName.objects.values_list("name", "photo_id").iterator)
    rest = [subject for subject in named if subject not in found.ids]
    for subject in rest:
        if subject.upload and (pk := uploads.find(subject.upload, is_namesake=subject.is_namesake)):
            found.ids[subject] = pk
    _find_photos([one for one in rest if not (one.upload or one.is_namesake)], round, found)
    return found


def missing_items(labels: Labels, found: Found, may_skip: bool) -> list[str]:
    missing = [str(subject) for subject in labels.subjects if subject not in found.ids]
    if missing and not (may_skip and found.ids):
        advice = ", or choose to skip them (--skip-missing)" if found.ids else ""
        is_keyed = any(subject.key for subject in labels.subjects if subject not in found.ids)
        raise InputError(
            f"{len(missing):,} of the table's files are not in the library: {listing(missing)}. "
            f"Import those first{advice}."
            + " This file knows its photos by their content, and not by their names."
            * is_keyed,
            "unknown_photo",
        )
    return missing


def system_for(labels: Labels) -> System:
    """Choose a new round's system: the one whose assets are labelled, or else the default."""
    named = next((subject.system for subject in labels.subjects if subject.system), "")
    return System.objects.filter(name__iexact=named).first() or default_system()


def _assets_named(subjects: Sequence[Subject], round: Round) -> Mapping[Subject, int]:
    assets = dict(round.tasks.exclude(item__system=None).values_list("item__name", "item"))
    found = {subject: assets[subject.name] for subject in subjects if subject.name in assets}
    photos = round.tasks.filter(item__system=None).values_list("item__name", flat=True)
    if found and (both := {subject.name for subject in found} & set(photos)):
        raise InputError(
            f"{round} has both a photo and an asset called '{min(both)}'. Add a column "
            f"{SYSTEM}, with '{round.system}' in the rows of assets, or give the photo's folder.",
            "ambiguous_name",
        )
    return found


def _find_photos(subjects: Sequence[Subject], round: Round | None, found: Found) -> None:
    """Find photos by name. The index of loose spellings is built only if an exact name fails."""
    exact, ambiguous = dict.fromkeys((subject.name for subject in subjects), 0), set()
    for name, photo_id in PhotoName.objects.values_list("name", "photo_id").iterator():
        if name in exact:
            if exact[name]:
                ambiguous.add(name)
            exact[name] = photo_id
    index = None
    for subject in subjects:
        photo: int | None = exact[subject.name]
        if not photo or subject.name in ambiguous:
            index = index or photo_index()
            try:
                photo = index.find(subject.name)
            except InputError as error:
                own = Item.objects.photos().filter(name=subject.name).first()
                if not (own and round and round.tasks.filter(item=own).exists()):
                    raise
                photo, found.unclear[own.pk] = own.pk, error
        if photo:
            found.ids[subject] = photo
