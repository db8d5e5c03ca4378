"""The default field beside the paper's, at 64 px, recovering a known figure from a bare body.

    python -m benchmarks.distillation [--sheet FILE.png]

The paper's networks are fitted to the body first, off the clock. Their run is stopped at ten times
the default's time to reach the quality. Both clocks include the denoiser and leave out the scoring.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from avatar_engine import pipeline
from avatar_engine.distil.loop import Distillation
from avatar_engine.distil.run import Cancelled, Request, Run
from avatar_engine.distil.snapshots import preview_views
from avatar_engine.distil.start import starting_figure
from avatar_engine.field.mlp import MlpField
from avatar_engine.guidance.shots import random_shot
from avatar_engine.presets import load_settings
from tests.support.exact_denoiser import ExactDenoiser, coated_target, likeness

SIZE, STEPS, FITTING_STEPS = 64, 300, 500
IOU, PSNR = 0.95, 25
SMALL = {"render_size": SIZE, "stages": [[SIZE, STEPS]], "voxel": 0.02, "preview_every": 10**6}


def pass_seconds(run: Distillation) -> float:
    """Returns the median time of a render and its backward pass, over the same seven cameras."""
    times, rng = [], np.random.default_rng(0)
    for _ in range(7):
        shot, start = random_shot(run.body, run.settings, SIZE, rng), time.perf_counter()
        rendered = run.render(shot.camera, SIZE, 0.5)
        (shot.picture(rendered).sum() + rendered.penalty).backward()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def race(run: Distillation, target: object, every: int, limit: float) -> tuple[float | None, float]:
    """Trains, and returns the seconds until the quality was reached (or None) and in all."""
    reached, spent, start = None, 0.0, time.perf_counter()

    def watch(_: str, done: int, __: int) -> None:
        nonlocal reached, spent, start
        spent += time.perf_counter() - start
        if reached is None and done % every == 0:
            iou, psnr = likeness(run.render, target, SIZE)
            reached = spent if iou >= IOU and psnr >= PSNR else None
        if spent > limit:
            raise Cancelled
        start = time.perf_counter()

    with suppress(Cancelled):
        run.train(watch)
    return reached, spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, help="pictures of each start and end")
    torch.set_flush_denormal(True)  # or the paper's softplus would be slow for no fault of its own
    options, limit, strips = parser.parse_args(), float("inf"), []
    print(
        "| preset | pass, ms | at the start | seconds to quality | steps | seconds | at the end |"
    )
    for preset, every in (("default", 10), ("paper", 50)):
        request = Request(prompt="", settings=load_settings(preset, SMALL), start="body")
        figure = starting_figure(request)
        field, target = pipeline.fresh_field(figure, request), coated_target(figure.body)
        if isinstance(field, MlpField):
            field.fit(FITTING_STEPS)
        denoisers = dict.fromkeys(("face", "body"), ExactDenoiser(target))
        with tempfile.TemporaryDirectory() as scratch:
            folder = Run.start(Path(scratch, "run"), request)
            run = Distillation(
                "shape", field, field.render, request.settings, folder, figure.body, denoisers
            )
            one_pass, before = pass_seconds(run), likeness(field.render, target, SIZE)
            strips.append(np.hstack(preview_views(field.render, figure.body, SIZE)))
            reached, spent = race(run, target, every, limit)
        strips.append(np.hstack(preview_views(field.render, figure.body, SIZE)))
        scores = (before, likeness(field.render, target, SIZE))
        first, last = (f"IoU {iou:.3f}, {psnr:.1f} dB" for iou, psnr in scores)
        quality = f"{reached:.1f}" if reached else "not reached"
        cells = preset, f"{1000 * one_pass:.0f}", first, quality, run.step, f"{spent:.0f}", last
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
        limit = 10 * (reached or spent)
    if options.sheet:
        Image.fromarray(np.concatenate(strips)).save(options.sheet)


if __name__ == "__main__":
    main()
