"""Publishes each system's catalogue, in the schema version that it is searched in."""

from dataclasses import replace

from annotation_site.library import storage
from annotation_site.library.catalogues import Catalogues
from annotation_site.library.models import System
from annotation_site.predictors.served import Served
from annotation_site.publishing import write_catalogue
from models.releases.publication import Publication


def publish_catalogues(publication: Publication) -> Publication:
    """Write and add every catalogue, except those that the model server ships with."""
    served, listed = Served(), list(System.objects.all())
    catalogues, paths = Catalogues(listed), {}
    for system in listed:
        standing = catalogues.standing(system, served.versions)
        is_as_shipped = system.is_builtin and not catalogues.tagged_in(system)
        if not (is_as_shipped and standing.version.number == 1):
            paths[system.name] = write_catalogue(
                system.name, system.credit, standing.catalogue, storage.read
            )
    return replace(publication, systems=paths)
