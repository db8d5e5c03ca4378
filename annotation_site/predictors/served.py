"""Which predictors the releases have put in service, and what a new release would change."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from annotation_site.library.catalogues import Catalogues, SearchedCatalogue
from annotation_site.library.models import System
from annotation_site.predictors.models import Release, TrainingRun
from annotation_site.schemas.models import SchemaVersion
from models.common import bucket
from models.common.errors import InputError
from models.common.files import FIXTURES, read_manifest
from models.releases.lineup import STARTER_NAME, Lineup
from models.releases.publication import Publication, published_folder

STARTER = FIXTURES / "starter"
PREDICTOR_FORMAT = 1
STARTER_SCHEMA = "portrait"
THE_STARTER = "the starter predictor"


class Served:
    """Every release since the starter was last served alone, and the starter beneath them."""

    def __init__(self, undoing: int = 0) -> None:
        """Read the releases, as they would be after `undoing` that many of the latest."""
        by_version: dict[int, int] = {}
        for run_id, version_id in Release.objects.values_list("run", "run__version")[undoing:]:
            if run_id is None:
                break
            by_version.setdefault(version_id, run_id)  # The latest of a version answers all.
        found = TrainingRun.objects.select_related("version").in_bulk(by_version.values())
        self.runs = [found[run_id] for run_id in by_version.values() if run_id in found]
        """The released runs, the latest first."""

    @cached_property
    def versions(self) -> list[SchemaVersion]:
        starter = SchemaVersion.objects.get(name=STARTER_SCHEMA, number=1)
        return [*(run.version for run in self.runs), starter]

    @cached_property
    def lineup(self) -> Lineup:
        names = [*(run.published_name for run in self.runs), STARTER_NAME]
        return Lineup({name: one.terms for name, one in zip(names, self.versions, strict=True)})

    @cached_property
    def in_use(self) -> dict[TrainingRun | None, list[str]]:
        """The predictors that clients depend on, each with its attributes. None is the starter."""
        lineup, members = self.lineup, [*self.runs, None]
        return {
            members[index]: lineup.answered_by.get(lineup.names[index], [])
            for index in sorted({*lineup.running, *lineup.reported.values()})
        }

    @cached_property
    def running(self) -> list[TrainingRun | None]:
        """The predictors that are run on each photo."""
        members = [*self.runs, None]
        return [members[index] for index in self.lineup.running]

    def __str__(self) -> str:
        *others, last = (str(run or THE_STARTER) for run in self.running)
        return f"{', '.join(others)} and {last}" if others else last


def title_of(name: str) -> str:
    """Turn the model server's name for a predictor into the one that pages show."""
    return THE_STARTER if name == STARTER_NAME else name.rpartition("/")[2].replace("-", " ")


def photos_trained_on() -> set[str]:
    """Return the content hashes of the photos that any served predictor has learnt from."""
    hashes: set[str] = set()
    for run in Served().running:
        if run and not bucket.fetch(run.folder):
            raise InputError(f"The files of {run}, which is served, are missing.", "not_found")
        manifest = read_manifest(run.folder if run else STARTER, "predictor", PREDICTOR_FORMAT)
        hashes.update(manifest["trained_on"])
    return hashes


def current_comparison(run: TrainingRun, served: Served) -> dict[str, Any] | None:
    """Return the run's comparison, or None if it was not made with what is served now."""
    return run.comparison if run.comparison.get("predictors") == served.lineup.names else None


def changed_options(run: TrainingRun, served: Served) -> list[str]:
    """Describe each attribute that would keep its name and be answered with other options."""
    found = []
    for attribute in run.version.schema.attributes:
        if (index := served.lineup.reported.get(attribute.name)) is None:
            continue
        now = served.lineup.schemas[index].attribute(attribute.name).option_names
        if set(now) != set(attribute.option_names):
            old, new = ", ".join(now), ", ".join(attribute.option_names)
            found.append(f"{attribute.name}: {new}, in place of {old}")
    return found


def searched_catalogue(system: System) -> SearchedCatalogue:
    return Catalogues([system]).searched(system, Served().versions)


def publish_releases(publication: Publication) -> Publication:
    """Add the released predictors, each with the history of its schema."""
    _drop_copies_of_deleted_runs()
    histories = {
        run.published_name: [version.descents for version in run.version.history[1:]]
        for run in Served().runs
    }
    names = tuple(histories)
    latest = names[0] if names else None
    return replace(publication, predictor=latest, earlier=names[1:], histories=histories)


def _drop_copies_of_deleted_runs() -> None:
    """Delete this machine's copies of runs that were deleted through another machine."""
    copies = set(published_folder().glob("predictors/run-*/"))
    for folder in copies - {run.folder for run in TrainingRun.objects.only("pk")}:
        bucket.drop_copy(folder)
