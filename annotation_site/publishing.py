"""Writing out what the model server needs: token hashes, catalogues and the released predictors."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.db.models import Q
from django.utils.crypto import salted_hmac

from annotation_site.accounts.models import ApiToken
from annotation_site.core.database.locks import held
from annotation_site.library import storage
from annotation_site.library.catalogues import Catalogues, Standing
from annotation_site.library.models import System
from annotation_site.predictors.served import Served
from annotation_site.schemas.models import SchemaVersion
from models.common import bucket
from models.common.files import MANIFEST, atomic_folder, content_hash
from models.releases.publication import Publication, published_folder, token_hash, write_publication
from models.renderers.registry import CREDIT_FILE
from models.tags.catalogue import Catalogue, format_catalogue

_CATALOGUE = "catalogue.csv"


def site_token() -> str:
    """What the site itself shows the model server. It is stored nowhere."""
    return salted_hmac("model-server", "site", algorithm="sha256").hexdigest()


def served_version() -> SchemaVersion:
    """The schema version of the latest release."""
    return Served().versions[0]


def standing_of(system: System) -> Standing:
    return Catalogues([system]).standing(system, Served().versions)


def publish() -> None:
    with held("publish"):
        _publish()


def publish_without(name: str, pictures: Iterable[str]) -> None:
    """Publish, and take deleted pictures out of all that was published for a system before.

    While the system lives its other pictures stay there, for a server that has yet to switch.
    With a bucket, servers have copies of their own.
    """
    folder, own = published_folder(), re.compile(rf"systems/{re.escape(name)}-[0-9a-f]{{16}}")
    with held("publish"):
        publication = _publish()

        def is_outdated(path: str) -> bool:
            return bool(own.fullmatch(path)) and path not in publication.folders

        if shared := bucket.configured_bucket():
            start = f"{bucket.key_of(folder)}/"
            for key in list(shared.keys(f"{start}systems/{name}-")):
                if is_outdated(key.removeprefix(start).removesuffix(bucket.FOLDER_SUFFIX)):
                    shared.delete(key)
        files = [_CATALOGUE, *(PurePosixPath(key).name for key in pictures)]
        for place in folder.glob(f"systems/{name}-*"):
            if not is_outdated(f"systems/{place.name}"):
                continue
            if name in publication.systems and not shared:
                for file in files:
                    (place / file).unlink(missing_ok=True)
            else:
                shutil.rmtree(place)


def _publish() -> Publication:
    """The database is read inside the lock, so whoever writes last writes the newest state."""
    folder, served, listed = published_folder(), Served(), list(System.objects.all())
    catalogues, systems = Catalogues(listed), {}
    for system in listed:
        standing = catalogues.standing(system, served.versions)
        is_as_shipped = system.is_builtin and not catalogues.tagged_in(system)
        if not (is_as_shipped and standing.version.number == 1):
            systems[system.name] = write_catalogue(folder, system, standing.catalogue)
    tokens = ApiToken.objects.filter(Q(person=None) | Q(person__role="manager")).order_by("pk")
    working = (token for token in tokens.select_related("person", "maker") if token.is_working)
    hashes = (token_hash(site_token()), *(token.token_hash for token in working))
    histories = {
        run.published_name: [version.descents for version in run.version.history[1:]]
        for run in served.runs
    }
    names = tuple(histories)
    publication = Publication(hashes, names[0] if names else None, systems, names[1:], histories)
    _announce(folder, publication)
    return publication


def _announce(folder: Path, publication: Publication) -> None:
    if (shared := bucket.configured_bucket()) is None:
        return write_publication(folder, publication)
    # Not by way of the published folder, which a model server here fills from the bucket.
    with tempfile.TemporaryDirectory() as scratch:
        write_publication(Path(scratch), publication)
        with Path(scratch, MANIFEST).open("rb") as manifest:
            return shared.put(bucket.key_of(folder / MANIFEST), manifest)


def write_catalogue(folder: Path, system: System, catalogue: Catalogue) -> str:
    """Write it with its pictures, in a folder named by its content. Gives its path in `folder`."""
    keys = {
        PurePosixPath(asset.image).name: asset.image for asset in catalogue.assets if asset.image
    }
    assets = tuple(
        replace(asset, image=PurePosixPath(asset.image).name) for asset in catalogue.assets
    )
    table = format_catalogue(replace(catalogue, assets=assets))
    path = f"systems/{system.name}-{content_hash(table)[:16]}"
    if not (folder / path / _CATALOGUE).exists():
        shutil.rmtree(folder / path, ignore_errors=True)  # what `publish_without` left of it
        with atomic_folder(folder / path) as scratch:
            (scratch / _CATALOGUE).write_bytes(table)
            (scratch / CREDIT_FILE).write_text(json.dumps(system.credit))
            for name, key in keys.items():
                (scratch / name).write_bytes(storage.read(key))
    if not bucket.is_uploaded(folder / path):
        bucket.upload(folder / path)
    return f"{path}/{_CATALOGUE}"
