"""Which predictors the releases have put in service."""

from functools import cached_property

from annotation_site.predictors.models import Release, TrainingRun
from annotation_site.schemas.models import SchemaVersion
from models.releases.chain import STARTER_NAME, PredictorChain

STARTER_SCHEMA = "portrait"
THE_STARTER = "the starter predictor"


class Served:
    """Every release since the starter was last served alone, and the starter beneath them."""

    def __init__(self, undoing: int = 0) -> None:
        """As it is, or as it would be without the latest releases."""
        by_version: dict[int, int] = {}
        for run_id, version_id in Release.objects.values_list("run", "run__version")[undoing:]:
            if run_id is None:
                break
            by_version.setdefault(version_id, run_id)  # a later one leaves it nothing to answer
        found = TrainingRun.objects.select_related("version").in_bulk(by_version.values())
        self.runs = [found[run_id] for run_id in by_version.values() if run_id in found]
        """The latest first."""

    @cached_property
    def versions(self) -> list[SchemaVersion]:
        starter = SchemaVersion.objects.get(name=STARTER_SCHEMA, number=1)
        return [*(run.version for run in self.runs), starter]

    @cached_property
    def chain(self) -> PredictorChain:
        names = [*(run.published_name for run in self.runs), STARTER_NAME]
        return PredictorChain(
            {name: one.versioned for name, one in zip(names, self.versions, strict=True)}
        )

    @cached_property
    def in_use(self) -> dict[TrainingRun | None, list[str]]:
        """Those that clients would miss, with the attributes that each answers. None is the
        starter."""
        chain, members = self.chain, [*self.runs, None]
        return {
            members[place]: chain.answered_by.get(chain.names[place], [])
            for place in sorted({*chain.running, *chain.reported.values()})
        }

    @cached_property
    def running(self) -> list[TrainingRun | None]:
        """Those that look at each photo."""
        members = [*self.runs, None]
        return [members[place] for place in self.chain.running]

    def __str__(self) -> str:
        *others, last = (str(run or THE_STARTER) for run in self.running)
        return f"{', '.join(others)} and {last}" if others else last


def title_of(name: str) -> str:
    """What pages call the predictor that the model server names so."""
    return THE_STARTER if name == STARTER_NAME else name.rpartition("/")[2].replace("-", " ")
