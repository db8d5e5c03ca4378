"""Both presets at full size with Stable Diffusion 1.5's architecture: time and peak memory.

    python -m benchmarks.full_size [--share 0.02] [--presets default paper]

The weights are random, so nothing is downloaded, and the time is that of the real ones. `--share`
of each stage's steps is run, and the distillation's time is scaled up from it.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil
import torch

from avatar_engine import pipeline
from avatar_engine.distil.run import Request
from avatar_engine.distil.start import starting_figure
from avatar_engine.guidance.cost import expected_cpu_seconds
from avatar_engine.presets import load_settings
from tests.support.diffusion import full_size_networks

SCALED = ("fitting", "shape", "texture")


def stage_seconds(request: Request, networks: object) -> dict[str, list[float]]:
    """Returns the time before each report of progress, by the stage that was under way."""
    seconds, last, under_way = defaultdict(list), time.perf_counter(), "starting"

    def watch(stage: str, *_: int) -> None:
        nonlocal last, under_way
        seconds[under_way if stage == under_way else f"up to {stage}"].append(
            time.perf_counter() - last
        )
        last, under_way = time.perf_counter(), stage

    denoisers = pipeline.stable_denoisers(request, starting_figure(request), networks)
    with tempfile.TemporaryDirectory() as scratch:
        pipeline.create(request, Path(scratch, "run"), watch, denoisers=denoisers)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1)
    parser.add_argument("--presets", nargs="+", default=["default", "paper"])
    options, device = parser.parse_args(), pipeline.best_device().type
    networks = full_size_networks(device)
    for preset in options.presets:
        whole = load_settings(preset)
        counts = {
            "fitting": whole.fitting_steps,
            "shape": whole.steps,
            "texture": whole.texture_steps,
        }

        def few(steps: int) -> int:
            return steps and max(2, round(steps * options.share))

        changes = {
            "stages": [(size, few(steps)) for size, steps in whole.stages],
            "texture_steps": few(whole.texture_steps),
            "fitting_steps": max(200, few(whole.fitting_steps)),
        }
        request = Request(prompt="a cook", settings=load_settings(preset, changes))
        seconds = {
            stage: sum(times) * (counts[stage] / len(times) if stage in SCALED else 1)
            for stage, times in stage_seconds(request, networks).items()
        }
        if device == "cuda":
            peak = torch.cuda.max_memory_allocated() / 1e9
            memory = f"{peak:.1f} GB at most on {torch.cuda.get_device_name()}"
            torch.cuda.reset_peak_memory_stats()
        else:
            memory = f"{psutil.Process().memory_info().rss / 1e9:.1f} GB held on the CPU"
            memory += f"; `create` would expect {expected_cpu_seconds(whole) / 60:.0f} minutes"
        print(f"{preset}: {sum(seconds.values()) / 60:.1f} minutes, {memory}")
        print(", ".join(f"{stage} {spent:.0f} s" for stage, spent in seconds.items()))


if __name__ == "__main__":
    main()
