"""`tagbooth evaluate`, from paths and names to a report and a model card."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from models.common.errors import InputError, TagboothError
from models.datasets.folder import Dataset, open_dataset
from models.predictor.card import model_card, preset_card
from models.predictor.evaluation.report import comparison, evaluation_report
from models.predictor.evaluation.scoring import cross_validate, evaluate, in_schema
from models.predictor.manifest import read_predictor_info
from models.predictor.presets import Preset
from models.predictor.served import served_predictors
from models.predictor.training.progress import Progress
from models.renderers.registry import open_system
from models.tags.catalogue import Catalogue
from models.tags.schema import Schema


@dataclass(frozen=True)
class Assessment:
    report: dict[str, Any]
    card: str


def assess_predictor(
    folder: Path,
    predictor: Path | None,
    *,
    schema: Schema | None,
    system: str | None,
    beside_served: bool = False,
) -> Assessment:
    """Scores a trained predictor on the photos of a dataset that it was not trained on."""
    info, progress = read_predictor_info(predictor), Progress()
    if info.assets and not system:
        raise InputError("The Direct baseline predicts no tags, so it needs --system.")
    if info.assets and beside_served:
        raise InputError("The Direct baseline predicts no tags to set beside the served ones.")
    dataset = in_schema(open_dataset(folder, schema or info.schema), info.schema)
    catalogue = _catalogue(dataset, system, progress)
    held_out = evaluate(dataset, info, progress)
    if not held_out.rows:
        progress.note("No photo is left to score. --folds scores a preset on all of them.")
    report = evaluation_report(held_out, catalogue, system and Path(system).name)
    card = model_card(info, report)
    if beside_served:
        try:
            report["served"] = comparison(held_out, info, served_predictors(), progress)
        except TagboothError as error:  # a broken release must not cost the next one its score
            report["served"] = {"reason": error.message, "attributes": {}}
    return Assessment(report, card)


def assess_preset(
    folder: Path, preset: Preset, folds: int, *, schema: Schema | None, system: str | None
) -> Assessment:
    """Cross-validates a preset on a dataset."""
    dataset, progress = open_dataset(folder, schema), Progress()
    catalogue = _catalogue(dataset, system, progress)
    held_out = cross_validate(dataset, preset, folds, catalogue, progress)
    report = evaluation_report(held_out, catalogue, system and Path(system).name)
    return Assessment(report, preset_card(report, dataset.sources))


def _catalogue(dataset: Dataset, system: str | None, progress: Progress) -> Catalogue | None:
    """Opens the system's catalogue, and prints the notes from reading it and the dataset."""
    catalogue = open_system(system, dataset.schema).catalogue if system else None
    for note in dataset.notes + (catalogue.notes if catalogue else ()):
        progress.note(note)
    return catalogue
