"""Writing out what the model server needs: token hashes, catalogues and the released predictor."""

import json
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.utils.crypto import salted_hmac
from filelock import FileLock

from annotation_site.accounts.models import ApiToken
from annotation_site.library import storage
from annotation_site.library.models import AssetTags, System
from annotation_site.library.selectors import catalogue_of
from annotation_site.predictors.models import released_run
from annotation_site.schemas.models import SchemaVersion
from models.renderers.registry import CREDIT_FILE
from models.tags.catalogue import Catalogue, format_catalogue
from models.tags.files import atomic_folder
from models.tags.publication import Publication, published_folder, token_hash, write_publication
from models.tags.splits import content_hash

STARTER_SCHEMA = "portrait"


def site_token() -> str:
    """What the site itself shows the model server. It is stored nowhere."""
    return salted_hmac("model-server", "site", algorithm="sha256").hexdigest()


def served_version() -> SchemaVersion:
    """The schema version that the model server answers in."""
    run = released_run()
    return run.version if run else SchemaVersion.objects.get(name=STARTER_SCHEMA, number=1)


def publish() -> None:
    folder = published_folder()
    # The database is read inside the lock, so whoever writes last writes the newest state.
    with FileLock(settings.HOME / "publish.lock"):
        run, version = released_run(), served_version()
        retagged = set(AssetTags.objects.values_list("asset__system", flat=True).distinct())
        systems = {
            system.name: write_catalogue(folder, system, catalogue_of(system, version))
            for system in System.objects.all()
            if not system.is_builtin or system.pk in retagged or version.number > 1
        }
        hashes = (token_hash(site_token()), *ApiToken.objects.values_list("token_hash", flat=True))
        predictor = run.folder.relative_to(folder).as_posix() if run else None
        write_publication(folder, Publication(hashes, predictor, systems))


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
    if not (folder / path).exists():
        with atomic_folder(folder / path) as scratch:
            (scratch / "catalogue.csv").write_bytes(table)
            (scratch / CREDIT_FILE).write_text(json.dumps(system.credit))
            for name, key in keys.items():
                (scratch / name).write_bytes(storage.read(key))
    return f"{path}/catalogue.csv"
