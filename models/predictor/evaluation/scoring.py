"""Scoring a trained predictor, as it is served, on photos that it has not seen."""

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
from models.predictor.training.selection import answered_rows, check_enough, deal_folds, prefilled
from models.tags.catalogue import Catalogue
from models.tags.schema import UNANSWERED, Schema
from models.tags.table import TagTable


@dataclass(frozen=True, eq=False)
class Outcome:
    """What was predicted for some of a dataset's photos."""

    dataset: Dataset
    rows: Sequence[int]
    prediction: Prediction
    preset: str
    left_out: Mapping[str, int]
    folds: int | None = None
    assets: tuple[str, ...] = ()
    """For the Direct baseline, whose prediction is over these."""


def evaluate(dataset: Dataset, info: PredictorInfo, progress: Progress) -> Outcome:
    """The dataset must be in the predictor's schema: see `in_schema`."""
    answered, proposed = answered_rows(dataset), prefilled(dataset)
    unseen = [row for row in answered if dataset.photos[row].sha256 not in info.trained_on]
    rows = [row for row in unseen if not proposed[row]]
    paths = [dataset.path_of(dataset.photos[row]) for row in rows]
    for warning in tight_crop_warnings(paths):
        progress.note(warning)
    predictor = Predictor(info)
    scores = np.empty((len(rows), score_count(predictor.schema)), np.float32)
    for place, path in enumerate(progress.track("Predicting", paths)):
        scores[place] = predictor.predict([info.framing.pixels(read_crop(path))]).scores
    left_out = {"trained_on": len(answered) - len(unseen), "prefilled": len(unseen) - len(rows)}
    prediction = Prediction(predictor.schema, scores)
    return Outcome(dataset, rows, prediction, info.preset, left_out, assets=info.assets)


def in_schema(dataset: Dataset, schema: Schema) -> Dataset:
    """The dataset with only the attributes that the schema has too, under the same options."""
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
) -> Outcome:
    """Early stopping and calibration see only each fold's training part."""
    from models.predictor.training.pipeline import Trainer  # only this needs PyTorch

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
