"""A few full-size steps of every stage, to learn whether a run fits here and how long it takes."""

import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import torch
from PIL import Image

from avatar_engine import pipeline
from avatar_engine.distil.run import OWN_IDENTITY, Request, Watcher
from avatar_engine.guidance.sources import Sources
from avatar_engine.personalise.identity import Identity, Person
from avatar_engine.personalise.photos import MIN_HEADSHOTS, SortedPhoto
from avatar_engine.presets import Settings
from models.common.files import content_hash
from models.devices import best_device
from models.vision.photos import encode_picture

_STEPS, _PICTURES, _SAMPLING_STEPS = 3, 2, 3
_SECONDS_BETWEEN_SAMPLES = 0.02


@dataclass(frozen=True)
class Stage:
    name: str
    seconds_per_step: float
    peak_megabytes: int
    steps: int
    """How many steps the whole run has. A step of drawing is one of a picture's sampling steps."""


@dataclass(frozen=True)
class Rehearsal:
    device: str
    stages: list[Stage]
    estimated_seconds: float
    """The time of a whole run from photos, with fine-tuning."""
    fine_tuning_seconds: float
    """The part of that which a run from a prompt, or from a trained identity, goes without."""


def rehearse(settings: Settings, sources: Sources, watch: Watcher) -> Rehearsal:
    """Runs the real pipeline with few steps, on made-up photos, and scales its times up."""
    brief = _brief(settings, device := best_device())
    request = Request(prompt="", settings=brief, sources=sources, identity=OWN_IDENTITY)
    intervals: dict[str, list[tuple[float, int]]] = defaultdict(list)
    last, since = "loading", time.perf_counter()

    with _memory_gauge(device) as peak_since_last, tempfile.TemporaryDirectory() as scratch:

        def note(stage: str, done: int, total: int) -> None:
            nonlocal last, since
            name = _name(stage, brief, done)
            # Distillation reports a step when it has ended, and the others when one begins.
            is_after_step = stage in ("shape", "texture") and done > 1
            if is_after_step or not last.startswith(("shape", "texture")):
                spent = time.perf_counter() - since
                intervals[name if is_after_step else last].append((spent, peak_since_last()))
            last, since = name, time.perf_counter()
            watch(stage, done, total)

        pipeline.create(request, Path(scratch, "run"), note, add_files=_person(request))
        note("", 1, 1)
    steps = _steps(settings)
    stages = [_stage(name, found, steps.get(name), brief) for name, found in intervals.items()]
    seconds = {stage.name: stage.seconds_per_step * stage.steps for stage in stages}
    del seconds["loading"]  # A first time, most of it is the download.
    name = torch.cuda.get_device_name() if device.type == "cuda" else "cpu"
    fine_tuning = seconds["drawing"] + seconds["fine-tuning"]
    return Rehearsal(name, stages, sum(seconds.values()), fine_tuning)


def _brief(settings: Settings, device: torch.device) -> Settings:
    # A GPU draws whole pictures, since decoding and checking one costs as much as a few steps.
    sampling_steps = _SAMPLING_STEPS if device.type == "cpu" else settings.tuning.sampling_steps
    tuning = settings.tuning.model_copy(
        update=dict.fromkeys(("first_face_steps", "face_steps", "body_steps"), _STEPS)
        | {"prior_pictures": _PICTURES, "sampling_steps": sampling_steps, "surround_views": 0}
    )
    changes = {
        "stages": tuple((size, _STEPS) for size, _ in settings.stages),
        "texture_steps": min(settings.texture_steps, _STEPS),
        "fitting_steps": min(settings.fitting_steps, 50),
        "tuning": tuning,
    }
    return settings.model_copy(update=changes)


def _name(stage: str, brief: Settings, done: int) -> str:
    """Groups the pipeline's stages by what one of their steps costs."""
    if stage == "shape":
        return f"shape at {brief.guidance_size(done - 1)} px"
    first_word = stage.partition(" ")[0]
    return "fine-tuning" if first_word == "tuning" else first_word


def _steps(settings: Settings) -> dict[str, int]:
    tuning, steps = settings.tuning, defaultdict[str, int](int)
    for size, count in settings.stages:
        steps[f"shape at {size} px"] += count
    second_face = tuning.face_steps if tuning.surround_views else 0
    return steps | {
        "drawing": (2 * tuning.prior_pictures + tuning.surround_views) * tuning.sampling_steps,
        "fine-tuning": tuning.first_face_steps + second_face + tuning.body_steps,
        "fitting": settings.fitting_steps,
        "texture": settings.texture_steps,
    }


def _stage(
    name: str, intervals: list[tuple[float, int]], steps: int | None, brief: Settings
) -> Stage:
    """Takes the quickest step for all, since the others also warm up, load or save."""
    seconds, peaks = zip(*intervals, strict=True)
    each = sum(seconds) if steps is None else min(seconds)
    each /= brief.tuning.sampling_steps if name == "drawing" else 1
    return Stage(name, round(each, 4), max(peaks), 1 if steps is None else steps)


def _person(request: Request) -> Callable[[Path], Identity]:
    """Returns the `add_files` of an identity whose photos are plain colours."""
    size = (request.settings.tuning.size,) * 2
    pictures = [encode_picture(Image.new("RGB", size, (60 * n,) * 3)) for n in range(MIN_HEADSHOTS)]
    copies = {content_hash(picture): picture for picture in pictures}
    photos = [
        SortedPhoto(name=role, role=role, reason="", sha256=sha256)
        for role in ("face", "body")
        for sha256 in copies
    ]
    person = Person(photos=photos, sources=request.sources, tuning=request.settings.tuning)
    return lambda run: Identity.start(run / OWN_IDENTITY, person, copies)


@contextmanager
def _memory_gauge(device: torch.device) -> Iterator[Callable[[], int]]:
    """Yields a function that gives the most megabytes in use since it was last called."""
    if device.type == "cuda":

        def allocated() -> int:
            peak = torch.cuda.max_memory_allocated()
            torch.cuda.reset_peak_memory_stats()
            return peak // 10**6

        yield allocated
        return
    process, stopping, samples = psutil.Process(), threading.Event(), [0]

    def sample() -> None:
        while not stopping.wait(_SECONDS_BETWEEN_SAMPLES):
            samples[0] = max(samples[0], process.memory_info().rss)

    def resident() -> int:
        peak, samples[0] = max(samples[0], process.memory_info().rss), 0
        return peak // 10**6

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield resident
    finally:
        stopping.set()
