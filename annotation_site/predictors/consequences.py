"""What a release would change for the model server's clients, to be shown before it."""

from typing import Any

from annotation_site.predictors.models import TrainingRun
from annotation_site.predictors.served import Served


def current_comparison(run: TrainingRun, served: Served) -> dict[str, Any] | None:
    """None if the run has not been scored beside what is served now."""
    return run.comparison if run.comparison.get("predictors") == served.chain.names else None


def changed_options(run: TrainingRun, served: Served) -> list[str]:
    """The attributes that keep their names and would be answered with other options."""
    found = []
    for attribute in run.version.schema.attributes:
        if (place := served.chain.reported.get(attribute.name)) is None:
            continue
        now = served.chain.schemas[place].attribute(attribute.name).option_names
        if set(now) != set(attribute.option_names):
            old, new = ", ".join(now), ", ".join(attribute.option_names)
            found.append(f"{attribute.name}: {new}, in place of {old}")
    return found
