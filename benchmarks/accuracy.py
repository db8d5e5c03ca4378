"""The presets side by side, by five-fold cross-validation, with both searches.

    python benchmarks/accuracy.py FAIRFACE_FOLDER CATALOGUE [--presets default fast paper direct]

`--side` and `--epochs` cut the two fine-tuned presets down to what a small CPU can finish.
`--scores` keeps each preset's out-of-fold scores, which likeness.py and skin.py can read.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.datasets.folder import open_dataset
from models.predictor.evaluation.report import evaluation_report
from models.predictor.evaluation.scoring import cross_validate
from models.predictor.presets import PRESETS
from models.predictor.tables import cell
from models.predictor.training.progress import Progress
from models.tags.catalogue import read_catalogue
from models.vision.encoding.framing import Framing

TAG_FIGURES = ("accuracy", "balanced_accuracy", "calibration_error")
RATES, DISTANCES = ("top1", "top5"), ("distance_top1", "distance_top5", "above_floor")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairface", type=Path)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--side", type=int, help="pixels, of the same part of the crop")
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--scores", type=Path, help="a folder, to get a PRESET.npz for each")
    options = parser.parse_args()
    dataset = open_dataset(options.fairface)
    catalogue = read_catalogue(options.catalogue, dataset.schema)
    print_row("preset", "search", *TAG_FIGURES, *RATES, *DISTANCES, "minutes")
    for name in options.presets:
        preset, started = PRESETS[name], time.monotonic()
        if not preset.frozen:
            side = options.side or preset.framing.width
            framing = Framing(side, side, preset.framing.span, preset.framing.top)
            preset = replace(preset, framing=framing, epochs=options.epochs or preset.epochs)
        held_out = cross_validate(dataset, preset, 5, catalogue, Progress())
        if options.scores:
            files = [dataset.photos[row].file for row in held_out.rows]
            np.savez(options.scores / name, files=files, scores=held_out.prediction.scores)
        report = evaluation_report(held_out, catalogue)
        retrieval = report["retrieval"]
        for search, figures in (retrieval["searches"] | {"floor": retrieval["floor"]}).items():
            print_row(
                name,
                search,
                *(cell(report, key) for key in TAG_FIGURES),
                *(cell(figures, key) for key in RATES),
                *(cell(figures, key, ".2f") for key in DISTANCES),
                f"{(time.monotonic() - started) / 60:.1f}",
            )


if __name__ == "__main__":
    main()
