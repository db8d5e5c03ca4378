from django.conf import settings

from annotation_site.predictors.models import released_run
from annotation_site.publishing import site_token
from models.tags import bucket
from models.tags.files import FIXTURES, read_manifest
from serving.client import Client

STARTER = FIXTURES / "starter"
PREDICTOR_FORMAT = 1


def model_server() -> Client:
    return Client(settings.MODEL_SERVER_URL, site_token())


def photos_trained_on() -> set[str]:
    """The content hashes of the photos that the served predictor has learned from."""
    if run := released_run():
        bucket.fetch(run.folder)
    manifest = read_manifest(run.folder if run else STARTER, "predictor", PREDICTOR_FORMAT)
    return set(manifest["trained_on"])
