"""Scoring a preset: each photo is predicted by a network that never saw it."""

import numpy as np

from models.datasets.folder import Dataset
from models.predictor.evaluation.scoring import Outcome
from models.predictor.prediction import Prediction
from models.predictor.presets import Preset
from models.predictor.training.pipeline import Trainer
from models.predictor.training.progress import Progress
from models.predictor.training.selection import answered_rows, check_enough, deal_folds, prefilled
from models.tags.catalogue import Catalogue


def cross_validate(
    dataset: Dataset, preset: Preset, folds: int, catalogue: Catalogue | None, progress: Progress
) -> Outcome:
    """Early stopping and calibration see only each fold's training part."""
    rows, scored = answered_rows(dataset), deal_folds(dataset, folds)
    learnt = [[row for row in rows if row not in fold] for fold in map(set, scored)]
    for part in learnt:
        check_enough(dataset, part, " outside one of the folds")
    trainer = Trainer(dataset, rows, preset, catalogue, progress)
    predictions = []
    for fold in range(folds):
        fitted = trainer.fit(learnt[fold], progress.within(f"Fold {fold + 1} of {folds}"))
        predictions.append(trainer.predict(fitted.model, scored[fold]))
    return Outcome(
        dataset,
        [row for fold in scored for row in fold],
        Prediction(predictions[0].schema, np.concatenate([part.scores for part in predictions])),
        preset.name,
        left_out={"trained_on": 0, "prefilled": int(prefilled(dataset)[rows].sum())},
        folds=folds,
        assets=trainer.assets,
    )
