"""Predicting held-out photos, with a trained predictor or by cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.common.errors import InputError
from models.common.wording import listing
from models.datasets.folder import Dataset
from models.predictor.manifest import PredictorInfo
from models.predictor.prediction import Prediction, score_count
from models.predictor.presets import Preset
from models.predictor.runtime import Predictor
from models.predictor.training.crops import read_crop, tight_crop_warnings
from models.predictor.training.progress import Progress
from models.predictor.training.selection import answered_rows, assign_folds, check_enough, prefilled
from models.tags.catalogue import Catalogue
from models.tags.schema import UNANSWERED, Schema
from models.tags.table import TagTable


@dataclass(frozen=True, eq=False)
class HeldOutPredictions:
    """The predictions for those of a dataset's photos that may be scored."""

    dataset: Dataset
    rows: Sequence[int]
    prediction: Prediction
    preset: str
    left_out: Mapping[str, int]
    folds: int | None = None
    assets: tuple[str, ...] = ()
    """The classes of the Direct baseline. A predictor of tags has none."""


def evaluate(dataset: Dataset, info: PredictorInfo, progress: Progress) -> HeldOutPredictions:
    """Runs a predictor as it is served. The dataset must be in its schema: see `in_schema`."""
    answered, is_prefilled = answered_rows(dataset), prefilled(dataset)
    unseen = [row for row in answered if dataset.photos[row].sha256 not in info.trained_on]
    rows = [row for row in unseen if not is_prefilled[row]]
    paths = [dataset.path_of(dataset.photos[row]) for row in rows]
    for warning in tight_crop_warnings(paths):
        progress.note(warning)
    predictor = Predictor(info)
    scores = np.empty((len(rows), score_count(predictor.schema)), np.float32)
    for index, path in enumerate(progress.track("Predicting", paths)):
        scores[index] = predictor.predict([info.framing.pixels(read_crop(path))]).scores
    left_out = {"trained_on": len(answered) - len(unseen), "prefilled": len(unseen) - len(rows)}
    prediction = Prediction(predictor.schema, scores)
    return HeldOutPredictions(dataset, rows, prediction, info.preset, left_out, assets=info.assets)


def in_schema(dataset: Dataset, schema: Schema) -> Dataset:
    """Converts a dataset to a schema, keeping the attributes that have the same options in both."""
    tags = np.full((len(dataset.photos), len(schema.names)), UNANSWERED, np.int16)
    foreign = []
    for column, attribute in enumerate(dataset.schema.attributes):
        ours = schema.attribute(attribute.name) if attribute.name in schema.names else None
        if ours is None or set(ours.option_names) != set(attribute.option_names):
            foreign.append(attribute.name)
            continue
        codes = dataset.tags[:, column]
        renumbered = np.array([ours.code_of(name) for name in attribute.option_names])
        tags[:, schema.column_of(ours.name)] = np.where(codes < 0, codes, renumbered[codes.clip(0)])
    if len(foreign) == len(dataset.schema.names):
        raise InputError(
            f"The predictor's schema ({schema.name}) and the dataset's ({dataset.schema.name}) "
            "have no attribute with the same options.",
            "other_schema",
        )
    note = f"Not scored, as the predictor lacks them or has other options: {listing(foreign, 50)}"
    return replace(
        dataset,
        tags=tags,
        votes=TagTable.from_rows(schema, (), dataset.votes.items),
        notes=(*dataset.notes, note) if foreign else dataset.notes,
    )


def cross_validate(
    dataset: Dataset, preset: Preset, folds: int, catalogue: Catalogue | None, progress: Progress
) -> HeldOutPredictions:
    """Predicts each fold with a network that was trained on the others.

    Early stopping and calibration see only a fold's training part.
    """
    from models.predictor.training.pipeline import Trainer  # only this needs PyTorch

    rows, scored = answered_rows(dataset), assign_folds(dataset, folds)
    training_folds = [[row for row in rows if row not in fold] for fold in map(set, scored)]
    for part in training_folds:
        check_enough(dataset, part, " outside one of the folds")
    trainer = Trainer(dataset, rows, preset, catalogue, progress)
    predictions = []
    for fold in range(folds):
        fitted = trainer.fit(training_folds[fold], progress.within(f"Fold {fold + 1} of {folds}"))
        predictions.append(trainer.predict(fitted.model, scored[fold]))
    return HeldOutPredictions(
        dataset,
        [row for fold in scored for row in fold],
        Prediction(predictions[0].schema, np.concatenate([part.scores for part in predictions])),
        preset.name,
        left_out={"trained_on": 0, "prefilled": int(prefilled(dataset)[rows].sum())},
        folds=folds,
        assets=trainer.assets,
    )
