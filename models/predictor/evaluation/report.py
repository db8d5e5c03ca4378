"""An evaluation's figures, overall and by FairFace's groups, as JSON-ready data."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.common.errors import InputError
from models.datasets.fairface import GROUPS
from models.predictor.evaluation.metrics import (
    TOP,
    Bootstrap,
    RetrievalResults,
    TagResults,
    mean_of_defined,
)
from models.predictor.evaluation.scoring import Outcome
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors
from models.predictor.training.crops import read_crop
from models.predictor.training.progress import Progress
from models.releases.chain import Source
from models.tags.catalogue import Catalogue
from models.tags.schema import UNANSWERED, Codes
from models.tags.schema.alignment import VersionedSchema
from models.tags.search import AssetSearch, searchable

Flags = NDArray[np.bool_]


def evaluation_report(
    outcome: Outcome, catalogue: Catalogue | None = None, system: str | None = None
) -> dict[str, Any]:
    dataset, prediction = outcome.dataset, outcome.prediction
    truth = dataset.tags[list(outcome.rows)]
    if outcome.assets:  # Direct predicts no tag, so none is scored
        nothing = np.full_like(truth, UNANSWERED)
        tags = TagResults(dataset.schema, nothing, nothing, np.zeros(truth.shape, np.float32))
    else:
        tags = TagResults(dataset.schema, truth, prediction.codes, prediction.confidence)
    retrieval = _retrieval(outcome, truth, catalogue) if catalogue else None

    def figures(photos: NDArray[np.intp]) -> dict[str, Any]:
        bootstrap = Bootstrap(len(photos))
        return {
            "photos": len(photos),
            **tags.figures(photos, bootstrap),
            "retrieval": retrieval.figures(photos, bootstrap) if retrieval else None,
        }

    groups = {}
    for group in GROUPS:
        values = [dataset.photos[row].groups.get(group, "") for row in outcome.rows]
        if names := sorted(set(values) - {""}, key=_youngest_first):
            groups[group] = {
                name: figures(np.flatnonzero(np.array(values) == name)) for name in names
            }
    return {
        "preset": outcome.preset,
        "schema": dataset.schema.name,
        "folds": outcome.folds,
        "system": system,
        "left_out": dict(outcome.left_out),
        **figures(np.arange(len(truth))),
        "groups": groups,
    }


def _retrieval(outcome: Outcome, truth: Codes, catalogue: Catalogue) -> RetrievalResults:
    search, prediction = AssetSearch(catalogue), outcome.prediction
    floor = search.nearest(truth, TOP)
    if outcome.assets:
        rankings = {"direct": _direct_ranking(outcome, catalogue)[:, : floor.assets.shape[1]]}
    else:
        rankings = {
            "expected": search.nearest_expected(prediction.shares, TOP).assets,
            "paper": search.nearest(prediction.codes, TOP).assets,
        }
    searches = {name: _distances(search, truth, assets) for name, assets in rankings.items()}
    return RetrievalResults(searchable(catalogue.schema, truth), floor.distances, searches)


def _distances(search: AssetSearch, truth: Codes, assets: NDArray[np.intp]) -> NDArray[np.float64]:
    """A photo at a time: all photos by all assets need not fit in memory."""
    rows = [
        search.distances(tags[None])[0, found] for tags, found in zip(truth, assets, strict=True)
    ]
    return np.reshape(rows, assets.shape)


def _direct_ranking(outcome: Outcome, catalogue: Catalogue) -> NDArray[np.intp]:
    if outcome.assets != tuple(asset.name for asset in catalogue.assets):
        raise InputError("The Direct baseline knows only the system that it was trained for.")
    likelihood = np.where(catalogue.tagged, outcome.prediction.probabilities[0], -1)
    return np.argsort(-likelihood, axis=1, kind="stable")


def _youngest_first(name: str) -> tuple[float, str]:
    number = re.search(r"\d+", name)
    return float(number[0]) if number else 0, name


def comparison(
    outcome: Outcome, terms: VersionedSchema, served: ServedPredictors, progress: Progress
) -> dict[str, Any]:
    """Over the attributes that both answer. Options that the served ones cannot tell apart count
    as one, for both."""
    sources = dict(sorted(served.chain.sources_for(terms).items()))
    report: dict[str, Any] = {"predictors": served.chain.names, "attributes": {}}
    if not (sources and outcome.rows):
        return report
    truth = outcome.dataset.tags[list(outcome.rows)]
    theirs = _served_codes(outcome, served, sources, progress)
    known = truth[:, list(sources)] >= 0
    hits, served_hits = np.zeros((2, *known.shape), bool)
    for at, (column, source) in enumerate(sources.items()):
        links = source.alignment.links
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
        views = predictors.read({one: one.pixels(crop) for one in served.framings}).predictions
        codes[at] = [views[one.place].codes[0, one.alignment.column] for one in sources.values()]
    return codes


def _answering(served: ServedPredictors, sources: dict[int, Source]) -> set[str]:
    return {served.chain.names[source.place] for source in sources.values()} & {*served.running}


def _hits(links: Flags, predicted: Codes, truth: Codes) -> Flags:
    return (predicted >= 0) & links[predicted.clip(0), truth.clip(0)]
