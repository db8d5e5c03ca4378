"""The three ways to start a round from the library."""

from collections.abc import Iterable
from typing import Any

from annotation_site.accounts.access import Actor
from annotation_site.accounts.models import Person
from annotation_site.library.models import Item, System
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import round_items
from annotation_site.rounds.services.lifecycle import (
    check_enough,
    create_round,
    fresh_photos,
    team_of,
)
from models.common.errors import InputError

People = Iterable[Person]


def start_tagging_round(
    *, actor: Actor, what: str, count: int | None, people: People, **fields: Any
) -> Round:
    check_enough(people := list(people), fields["overlap"])
    if what == "photos":
        fields["photo_ids"] = fresh_photos(count, fields["name"])
    else:
        fields["items"], fields["asset_overlap"] = (
            _visible_assets(fields["system"]),
            fields["overlap"],
        )
    return create_round(actor=actor, team=team_of(people), **fields)


def start_design_round(
    *, actor: Actor, count: int | None, people: People, asset_people: People, **fields: Any
) -> Round:
    people, asset_people = set(people), set(asset_people)
    check_enough(people, fields["overlap"], "photo")
    check_enough(asset_people, fields["asset_overlap"], "asset")
    photos, assets = fresh_photos(count, fields["name"]), _visible_assets(fields["system"])
    return create_round(
        actor=actor, photo_ids=photos, items=assets, team=team_of(people, asset_people), **fields
    )


def start_direct_round(
    *, actor: Actor, same_photos_as: Round | None, count: int | None, people: People, **fields: Any
) -> Round:
    check_enough(people := list(people), fields["overlap"], "photo")
    _visible_assets(fields["system"])
    fields["photos_from"] = same_photos_as
    photos = fresh_photos(
        count, fields["name"], round_items(same_photos_as) if same_photos_as else None
    )
    return create_round(
        actor=actor, kind=Round.Kind.DIRECT, photo_ids=photos, team=team_of(people), **fields
    )


def _visible_assets(system: System) -> list[Item]:
    assets = [asset for asset in system.assets.all() if asset.can_be_seen]
    if not assets:
        raise InputError(f"The assets of {system} have no pictures or prompts to look at.")
    return assets
