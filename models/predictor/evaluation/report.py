"""An evaluation's figures, overall and by FairFace's groups, as JSON-ready data."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.common.errors import InputError
from models.datasets.fairface import GROUPS
from models.predictor.evaluation.bootstrap import Bootstrap
from models.predictor.evaluation.metrics import TOP, RetrievalResults, TagResults
from models.predictor.evaluation.scoring import Outcome
from models.tags.catalogue import Catalogue
from models.tags.schema import UNANSWERED, Codes
from models.tags.search import AssetSearch, searchable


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
