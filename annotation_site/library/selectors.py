from collections import defaultdict
from collections.abc import Mapping

from annotation_site.library.models import AssetTags, Item, PhotoName, System
from annotation_site.library.storage import builtin_system
from annotation_site.schemas.models import SchemaVersion
from annotation_site.schemas.selectors import translator
from models.renderers.registry import DEFAULT_SYSTEM
from models.tags.catalogue import Asset, Catalogue
from models.tags.errors import InputError, suggest
from models.tags.names import NameIndex
from models.tags.sampling import stratified_order


def photo_index() -> NameIndex[int]:
    """Photo ids, by any name that a table may use."""
    return NameIndex(PhotoName.objects.values_list("name", "photo_id"))


def sample_photos(photos: list[Item], count: int | None, seed: str) -> list[Item]:
    """Balanced over FairFace's groups, as is every leading part of the list."""
    groups = {photo: (photo.race, photo.gender, photo.age) for photo in photos}
    return stratified_order(groups, seed)[:count]


def default_system() -> System:
    return system_named(DEFAULT_SYSTEM)


def system_named(name: str) -> System:
    system = System.objects.filter(name__iexact=name).first()
    if system is None:
        hint = suggest(name, System.objects.values_list("name", flat=True))
        raise InputError(f"There is no rendering system '{name}'. {hint}", "unknown_system")
    return system


def catalogue_of(
    system: System, version: SchemaVersion, newer: Mapping[str, Mapping[str, str]] | None = None
) -> Catalogue:
    """The system's assets with their tags in `version`'s terms, overlaid with any `newer` ones.

    Tags given in this schema outrank those borrowed by name from another, and later versions
    outrank earlier ones.
    """
    tags: dict[str, dict[str, str]] = defaultdict(dict)
    if system.is_builtin:
        shipped = builtin_system(system.name).catalogue
        translate = translator(shipped.schema, version)
        for asset, codes in zip(shipped.assets, shipped.codes, strict=True):
            tags[asset.name] = translate(shipped.schema.decode(codes))
    stored = AssetTags.objects.filter(asset__system=system)
    # Later versions of this schema are left out, so that an old round reads as it did.
    sources = SchemaVersion.objects.filter(pk__in=stored.values("version")).exclude(
        name=version.name, number__gt=version.number
    )
    for source in sorted(sources, key=lambda source: (source.name == version.name, source.pk)):
        translate = translator(source, version)
        for name, answers in stored.filter(version=source).values_list("asset__name", "answers"):
            tags[name] |= translate(answers)
    for name, answers in (newer or {}).items():
        tags[name] |= answers
    rows = (
        (Asset(asset.name, asset.picture, asset.prompt), version.schema.encode(tags[asset.name]))
        for asset in system.assets.all()
    )
    return Catalogue.from_rows(version.schema, rows)


def assets_in_order(system: System, catalogue: Catalogue) -> list[Item]:
    by_name = {asset.name: asset for asset in system.assets.all()}
    return [by_name[asset.name] for asset in catalogue.assets]
