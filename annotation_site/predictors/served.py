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
        run_ids, unanswered = [], dict[int, set[str]]()
        releases = Release.objects.values_list("run", "run__version", "run__untrained")
        for run_id, version_id, untrained in releases[undoing:]:
            if run_id is None:
                break
            # Later releases of its version leave it only what none of them was trained on.
            if version_id not in unanswered or unanswered[version_id].difference(untrained):
                run_ids.append(run_id)
                unanswered.setdefault(version_id, set(untrained)).intersection_update(untrained)
        found = TrainingRun.objects.select_related("version").in_bulk(run_ids)
        self.runs = [found[run_id] for run_id in run_ids if run_id in found]
        """The latest first."""

    @cached_property
    def versions(self) -> list[SchemaVersion]:
        starter = SchemaVersion.objects.get(name=STARTER_SCHEMA, number=1)
        return [*(run.version for run in self.runs), starter]

    @cached_property
    def chain(self) -> PredictorChain:
        names = [*(run.published_name for run in self.runs), STARTER_NAME]
        return PredictorChain(
            {name: one.versioned for name, one in zip(names, self.versions, strict=True)},
            {run.published_name: run.untrained for run in self.runs},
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
