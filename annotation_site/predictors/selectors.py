from typing import Any

from django.conf import settings

from annotation_site.predictors.served import Served
from annotation_site.publishing import site_token
from models.common import bucket
from models.common.errors import InputError, ServerUnavailable
from models.predictor.manifest import read_predictor_info
from serving import client


class _SiteClient(client.Client):
    """Raises the site's own errors in place of the client's, so that callers catch one kind."""

    def _call(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super()._call(*arguments, **options)
        except client.ClientError as error:
            # A refusal of the site's own token is no fault of whoever uses the site.
            if isinstance(error, client.InputError) and error.code != "unauthorised":
                raise InputError(error.message, error.code) from error
            raise ServerUnavailable(error.message) from error


def model_server(url: str = "") -> client.Client:
    return _SiteClient(url or settings.MODEL_SERVER_URL, site_token())


def photos_trained_on() -> set[str]:
    """The content hashes of the photos that any of the served predictors has learnt from."""
    hashes: set[str] = set()
    for run in Served().running:
        if run and not bucket.fetch(run.folder):
            raise InputError(f"The files of {run}, which is served, are missing.", "not_found")
        hashes |= read_predictor_info(run.folder if run else None).trained_on
    return hashes
