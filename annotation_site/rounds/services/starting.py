"""The three ways to start a round from the library."""

from functools import partial
from typing import Literal

from annotation_site.accounts.access import Actor
from annotation_site.library.models import Item, System
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import round_items
from annotation_site.rounds.services.lifecycle import (
    People,
    check_enough,
    create_round,
    fresh_photos,
)
from annotation_site.schemas.models import SchemaVersion
from models.common.errors import InputError


def start_tagging_round(
    *,
    actor: Actor,
    name: str,
    version: SchemaVersion,
    system: System,
    what: Literal["photos", "assets"],
    count: int | None,
    overlap: int,
    people: People,
) -> Round:
    """Start a round on `count` photos of the library, or on all the assets of the system."""
    check_enough(people, overlap)
    start = partial(create_round, actor=actor, name=name, version=version, system=system)
    if what == "photos":
        return start(photo_ids=fresh_photos(count, name), people=people, overlap=overlap)
    assets = _visible_assets(system)
    return start(items=assets, people=people, overlap=overlap, asset_overlap=overlap)


def start_design_round(
    *,
    actor: Actor,
    name: str,
    version: SchemaVersion,
    system: System,
    count: int | None,
    people: People,
    overlap: int,
    asset_people: People,
    asset_overlap: int,
) -> Round:
    """Start a round in which `people` tag a sample of photos and `asset_people` the assets."""
    check_enough(people, overlap, "photo")
    check_enough(asset_people, asset_overlap, "asset")
    return create_round(
        actor=actor,
        name=name,
        version=version,
        system=system,
        photo_ids=fresh_photos(count, name),
        people=people,
        overlap=overlap,
        items=_visible_assets(system),
        asset_people=asset_people,
        asset_overlap=asset_overlap,
    )


def start_direct_round(
    *,
    actor: Actor,
    name: str,
    system: System,
    same_photos_as: Round | None,
    count: int | None,
    overlap: int,
    people: People,
) -> Round:
    """Start a round in which annotators pick each photo's best asset."""
    check_enough(people, overlap, "photo")
    _visible_assets(system)
    among = round_items(same_photos_as) if same_photos_as else None
    return create_round(
        actor=actor,
        name=name,
        kind=Round.Kind.DIRECT,
        system=system,
        photos_from=same_photos_as,
        photo_ids=fresh_photos(count, name, among),
        people=people,
        overlap=overlap,
    )


def _visible_assets(system: System) -> list[Item]:
    assets = [asset for asset in system.assets.all() if asset.can_be_seen]
    if not assets:
        raise InputError(f"The assets of {system} have no pictures or prompts to look at.")
    return assets
