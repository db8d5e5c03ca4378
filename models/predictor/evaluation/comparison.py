"""A predictor's score beside that of the served predictors, on the same photos."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.predictor.evaluation.bootstrap import Bootstrap, mean_of_defined
from models.predictor.evaluation.scoring import Outcome
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors
from models.predictor.training.crops import read_crop
from models.predictor.training.progress import Progress
from models.releases.lineup import Source
from models.tags.schema import Codes
from models.tags.schema.kinship import Terms

Flags = NDArray[np.bool_]


def comparison(
    outcome: Outcome, terms: Terms, served: ServedPredictors, progress: Progress
) -> dict[str, Any]:
    """Over the attributes that both answer. Options that the served ones cannot tell apart count
    as one, for both."""
    sources = dict(sorted(served.lineup.sources_for(terms).items()))
    report: dict[str, Any] = {"predictors": served.lineup.names, "attributes": {}}
    if not (sources and outcome.rows):
        return report
    truth = outcome.dataset.tags[list(outcome.rows)]
    theirs = _served_codes(outcome, served, sources, progress)
    known = truth[:, list(sources)] >= 0
    hits, served_hits = np.zeros((2, *known.shape), bool)
    for at, (column, source) in enumerate(sources.items()):
        links = source.kin.links
        alike = (links.T @ links) | np.eye(links.shape[1], dtype=bool)
        hits[:, at] = _hits(alike, outcome.prediction.codes[:, column], truth[:, column])
        served_hits[:, at] = _hits(links, theirs[:, at], truth[:, column])

    def figures(counted: Flags, columns: NDArray[np.intp]) -> dict[str, Any]:
        scored = (known & counted[:, None])[:, columns]
        own, other = (
            mean_of_defined(bootstrap.mean(found[:, columns], scored))
            for found in (hits, served_hits)
        )
        draws = {"accuracy": own, "served_accuracy": other, "gain": own - other}
        return {"photos": int(scored.any(axis=1).sum()), **bootstrap.figures(**draws)}

    bootstrap, everyone = Bootstrap(len(truth)), np.ones(len(truth), bool)
    weighted = terms.schema.weighted[list(sources)] & known.any(axis=0)
    averaged = np.flatnonzero(weighted | ~weighted.any())
    hashes = [outcome.dataset.photos[row].sha256 for row in outcome.rows]
    learnt = [served.running[name].trained_on for name in _answering(served, sources)]
    unseen = np.array([not any(sha256 in photos for photos in learnt) for sha256 in hashes])
    overall, fair = figures(everyone, averaged), figures(unseen, averaged)
    return (report | overall) | {
        "served_trained_on": overall["photos"] - fair["photos"],
        "unseen": fair,
        "attributes": {
            terms.schema.names[column]: figures(everyone, np.array([at]))
            for at, column in enumerate(sources)
        },
    }


def _served_codes(
    outcome: Outcome, served: ServedPredictors, sources: dict[int, Source], progress: Progress
) -> Codes:
    """[photos, sources], each in the terms of its source."""
    predictors, dataset = LocalPredictors(served), outcome.dataset
    codes = np.empty((len(outcome.rows), len(sources)), np.int16)
    for at, row in enumerate(progress.track("Asking the served predictors", outcome.rows)):
        crop = read_crop(dataset.path_of(dataset.photos[row]))
        views = predictors.read({one: one.pixels(crop) for one in served.framings}).views
        codes[at] = [views[one.place].codes[0, one.kin.column] for one in sources.values()]
    return codes


def _answering(served: ServedPredictors, sources: dict[int, Source]) -> set[str]:
    return {served.lineup.names[source.place] for source in sources.values()} & {*served.running}


def _hits(links: Flags, predicted: Codes, truth: Codes) -> Flags:
    return (predicted >= 0) & links[predicted.clip(0), truth.clip(0)]
