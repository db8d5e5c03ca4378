from django.conf import settings

from annotation_site.predictors.served import Served
from annotation_site.publishing import site_token
from models.common import bucket
from models.common.errors import InputError
from models.predictor.manifest import read_predictor_info
from serving.client import Client


def model_server() -> Client:
    return Client(settings.MODEL_SERVER_URL, site_token())


def photos_trained_on() -> set[str]:
    """The content hashes of the photos that any of the served predictors has learnt from."""
    hashes: set[str] = set()
    for run in Served().running:
        if run and not bucket.fetch(run.folder):
            raise InputError(f"The files of {run}, which is served, are missing.", "not_found")
        hashes |= read_predictor_info(run.folder if run else None).trained_on
    return hashes
