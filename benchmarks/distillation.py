"""The default field beside the paper's, recovering a known figure from a bare body.

    python -m benchmarks.distillation [--size 24] [--steps 300] [--sheet FILE.png]
    python -m benchmarks.distillation --memory

Both train at `--size`, and are scored at twice that. The paper's networks are fitted to the body
first, off the clock. `--memory` renders one face shot with the paper's field at its full size.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from avatar_engine import pipeline
from avatar_engine.distil.loop import Distillation
from avatar_engine.distil.run import Request, Run
from avatar_engine.distil.snapshots import preview_views
from avatar_engine.distil.start import starting_figure
from avatar_engine.field.mlp import MlpField
from avatar_engine.guidance.shots import random_shot
from avatar_engine.presets import load_settings, parse_changes
from tests.support.exact_denoiser import ExactDenoiser, coated_target, likeness

FITTING_STEPS = 400


def recover(preset: str, size: int, steps: int, changes: dict[str, object]) -> np.ndarray:
    """Prints a row of the table, and returns pictures of the start and the end."""
    small = {"render_size": size, "stages": [[size, steps]], "voxel": 0.02, "preview_every": 10**6}
    request = Request(prompt="", settings=load_settings(preset, small | changes), start="body")
    figure = starting_figure(request)
    field, target = pipeline.fresh_field(figure, request), coated_target(figure.body)
    if isinstance(field, MlpField):
        field.fit(FITTING_STEPS)
    scores, strips = [], []

    def look() -> None:
        scores.append("IoU {:.3f}, {:.1f} dB".format(*likeness(field.render, target, 2 * size)))
        strips.append(np.hstack(preview_views(field.render, figure.body, 2 * size)))

    denoisers = dict.fromkeys(("face", "body"), ExactDenoiser(target))
    look()
    with tempfile.TemporaryDirectory() as scratch:
        run, start = Run.start(Path(scratch, "run"), request), time.process_time()
        parts = field, field.render, request.settings, run, figure.body, denoisers
        Distillation("shape", *parts).train(lambda *_: None)
        seconds = time.process_time() - start
    look()
    print(f"| `{preset}` | {' | '.join(scores)} | {seconds:.0f} |", flush=True)
    return np.vstack(strips)


def print_memory() -> None:
    settings = load_settings("paper", {"face_share": 1})
    request = Request(prompt="", settings=settings, start="body")
    figure = starting_figure(request)
    field, size = pipeline.fresh_field(figure, request), settings.render_size
    shot = random_shot(figure.body, settings, size, np.random.default_rng(0))
    start = time.process_time()
    rendered = field.render(shot.camera, size, 0)
    (shot.picture(rendered).sum() + rendered.penalty).backward()
    rays = len(field._near_start(field.rays(shot.camera, size)).pixels)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes.
    print(f"{rays:,} rays: {peak:.1f} GB at most, and {time.process_time() - start:.0f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presets", nargs="+", default=["default", "paper"])
    parser.add_argument("--size", type=int, default=24)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--sheet", type=Path, help="pictures of each start and end")
    parser.add_argument("--set", nargs="+", default=[], help="settings, as name=value")
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    if options.memory:
        print_memory()
        return
    print("| preset | at the start | at the end | seconds of CPU |\n|---|---|---|--:|")
    changes = parse_changes(options.set)
    strips = [recover(name, options.size, options.steps, changes) for name in options.presets]
    if options.sheet:
        Image.fromarray(np.vstack(strips)).save(options.sheet)


if __name__ == "__main__":
    main()
