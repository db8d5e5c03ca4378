"""What quantising the backbone costs, by five-fold cross-validation.

    python benchmarks/quantisation.py FAIRFACE_FOLDER [--presets default fast]

Heads are trained on float32 features, as on a GPU, and then given each backbone's. That is the
worst case: on a CPU they are trained on the quantised features that they will be served with.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from models.datasets.folder import open_dataset
from models.predictor.evaluation.metrics import Bootstrap
from models.predictor.prediction import Prediction
from models.predictor.presets import PRESETS
from models.predictor.tables import cell
from models.predictor.training.crops import read_crop
from models.predictor.training.pipeline import Trainer
from models.predictor.training.progress import Progress
from models.predictor.training.selection import answered_rows, assign_folds
from models.vision.encoding.encoder import UNQUANTISED, Encoder

BACKBONES = {UNQUANTISED: "float32", 8: "int8", 7: "int8, 7-bit weights (no VNNI)"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairface", type=Path)
    parser.add_argument("--presets", nargs="+", default=["default", "fast"])
    options = parser.parse_args()
    dataset, progress = open_dataset(options.fairface), Progress()
    rows, weighted = answered_rows(dataset), dataset.schema.weighted
    truth, bootstrap = dataset.tags[:, weighted], Bootstrap(len(dataset.photos))
    for name in options.presets:
        preset = replace(PRESETS[name], bits=UNQUANTISED)
        trainer = Trainer(dataset, rows, preset, None, progress)
        encoders = {bits: Encoder(preset.backbone, preset.framing, bits=bits) for bits in BACKBONES}
        codes = {bits: np.zeros_like(dataset.tags) for bits in BACKBONES}
        for fold in assign_folds(dataset, 5):
            others = [row for row in rows if row not in fold]
            model = trainer.fit(others, progress).model.cpu()
            crops = [read_crop(dataset.path_of(dataset.photos[row])) for row in fold]
            pixels = np.stack([preset.framing.pixels(crop) for crop in crops])
            for bits, encode in encoders.items():
                scores = model(torch.from_numpy(encode(pixels))).detach().numpy()
                codes[bits][fold] = Prediction(dataset.schema, scores).codes
        accuracy = {
            bits: bootstrap.mean(found[:, weighted] == truth, truth >= 0).mean(axis=1)
            for bits, found in codes.items()
        }
        for bits, label in BACKBONES.items():
            lost = 100 * (accuracy[UNQUANTISED] - accuracy[bits])
            figures = bootstrap.figures(accuracy=accuracy[bits], lost=lost)
            print(
                f"{name}, {label}: {cell(figures, 'accuracy', '.2%')}, "
                f"points lost {cell(figures, 'lost', '.2f')}"
            )


if __name__ == "__main__":
    main()
