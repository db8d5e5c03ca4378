"""The folders of the predictors that are served together. Nothing here loads a network."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from models.predictor.manifest import PredictorInfo, read_predictor_info
from models.releases.chain import STARTER_NAME, PredictorChain
from models.releases.publication import Publication, current_published_folder, read_publication
from models.tags.schema.lineage import read_history


class ServedPredictors:
    def __init__(self, releases: Mapping[str, PredictorInfo]) -> None:
        """Takes the releases by name, the latest first. The starter is added after them."""
        infos = {**releases, STARTER_NAME: read_predictor_info()}
        self.chain = PredictorChain(
            {name: info.versioned for name, info in infos.items()},
            {name: info.untrained for name, info in infos.items()},
        )
        names = [self.chain.names[index] for index in self.chain.running]
        self.running = {name: infos[name] for name in names}
        """The predictors that must be run on each photo, by name."""
        self.framings = {info.framing for info in self.running.values()}


def read_release(published: Path, publication: Publication, name: str) -> PredictorInfo:
    """Reads a release, with its schema's history from the site, which an older folder lacks."""
    info = read_predictor_info(published / name)
    if name not in publication.histories:
        return info
    return replace(info, schema_history=read_history(publication.histories[name]))


def served_predictors(first: Path | None = None) -> ServedPredictors:
    """Returns the released predictors. The folder `first` is treated as the latest release."""
    releases = {}
    if first:
        name = f"./{first}" if str(first) == STARTER_NAME else str(first)
        releases[name] = read_predictor_info(first)
    published = current_published_folder()
    publication = read_publication(published)
    for name in publication.releases:
        releases.setdefault(name, read_release(published, publication, name))
    return ServedPredictors(releases)
