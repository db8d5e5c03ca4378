"""Deleting systems and assets, queueing untagged assets, and publishing catalogues.

A deletion always takes the pictures and prompts. Where a round or a run has used the system, the
names and tags stay out of sight, so that its answers and figures read as they did.
"""

from dataclasses import replace
from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation_site.accounts.access import Actor, require_manager
from annotation_site.accounts.audit import record
from annotation_site.core.database.locks import transaction_lock
from annotation_site.erasure import erase_pending
from annotation_site.jobs.models import Erasure
from annotation_site.library import storage
from annotation_site.library.catalogues import Catalogues
from annotation_site.library.models import Item, System
from annotation_site.predictors.models import TrainingRun
from annotation_site.predictors.served import Served, searched_catalogue
from annotation_site.publishing import publish_without, write_catalogue
from annotation_site.rounds.models import Round, Task
from annotation_site.rounds.services.lifecycle import create_round
from annotation_site.rounds.services.slots import lock_round, withdraw_deleted_assets
from annotation_site.systems.coverage import queued_assets, untagged_assets
from models.common.errors import InputError
from models.releases.publication import Publication


def delete_system(*, actor: Actor, system: System) -> list[str]:
    """Delete a system, and return notes on any files that are not deleted yet."""
    require_manager(actor)
    with transaction.atomic():
        pictures = _delete_assets(system, system.assets.all())
        record(actor, "system.delete", f"Deleted the rendering system {system}")
        if _is_used(system):
            System.objects.filter(pk=system.pk).update(is_listed=False, is_deleted=True)
        else:
            System.objects.filter(pk=system.pk).delete()
    publish_without(system.name, pictures)
    return erase_pending()


def delete_asset(*, actor: Actor, asset: Item) -> list[str]:
    """Delete an asset, and return notes on any files that are not deleted yet."""
    require_manager(actor)
    assert asset.system
    with transaction.atomic():
        pictures = _delete_assets(asset.system, Item.objects.filter(pk=asset.pk))
        if not asset.system.assets.present().exists():
            raise InputError(f"{asset} is the last asset of {asset.system}. Delete the system.")
        record(actor, "asset.delete", f"Deleted the asset {asset} of {asset.system}")
    publish_without(asset.system.name, pictures)
    return erase_pending()


def rounds_using(system: System) -> QuerySet[Round]:
    with_its_assets = Task.objects.filter(item__system=system).values("round")
    return Round.objects.filter(Q(system=system) | Q(pk__in=with_its_assets)).order_by("pk")


def _delete_assets(system: System, assets: QuerySet[Item]) -> set[str]:
    """Delete assets within a transaction, and return the keys of the pictures that they had."""
    if system.is_builtin:
        raise InputError(f"{system} is built in, so it and its assets stay.")
    transaction_lock(f"system-{system.pk}")
    pictures = dict(assets.filter(deleted_at=None).values_list("pk", "picture"))
    if not pictures:
        raise InputError("It has been deleted already.", "not_found")
    assets.filter(deleted_at=None).update(deleted_at=timezone.now(), picture="", prompt="")
    for round in rounds_using(system):
        lock_round(round)
        withdraw_deleted_assets(round)
    if not _is_used(system):
        assets.delete()
    # Files are named by their content, so another asset or a photo may still have the same one.
    Erasure.objects.create(kind=Erasure.Kind.UNNAMED)
    return set(filter(None, pictures.values()))


def _is_used(system: System) -> bool:
    return rounds_using(system).exists() or TrainingRun.objects.filter(system=system).exists()


def publish_catalogues(publication: Publication) -> Publication:
    """Write and add every catalogue, except those that the model server ships with."""
    served, listed = Served(), list(System.objects.all())
    catalogues, paths = Catalogues(listed), {}
    for system in listed:
        searched = catalogues.searched(system, served.versions)
        is_as_shipped = system.is_builtin and not catalogues.tagged_in(system)
        if not (is_as_shipped and searched.version.number == 1):
            paths[system.name] = write_catalogue(
                system.name, system.credit, searched.catalogue, storage.read
            )
    return replace(publication, systems=paths)


@transaction.atomic
def queue_untagged(*, actor: Actor, system: System) -> Round:
    """Start a round of the assets that have no tags and wait in no other round."""
    queued, version = queued_assets(system), searched_catalogue(system).version
    untagged = untagged_assets(system, version)
    assets = [asset for asset in untagged if asset.pk not in queued and asset.can_be_seen]
    if not assets:
        raise InputError(f"Every asset of {system} is tagged, queued, or has no picture or prompt.")
    names = (f"{system} assets {number}" for number in count(1))
    name = next(name for name in names if not Round.objects.filter(name__iexact=name).exists())
    return create_round(
        actor=actor, name=name, version=version, system=system, items=assets, overlap=1
    )
