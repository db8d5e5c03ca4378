"""Reporting a job's progress: to a person on standard error, and to a program through a file."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

Step = TypeVar("Step")

_SECONDS_BETWEEN_LINES = 1
_BARS = "▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Progress:
    file: Path | None = None
    """The file that gets each report as a line of JSON."""
    prefix: str = ""
    is_silent: bool = False

    def within(self, part: str) -> "Progress":
        return replace(self, prefix=f"{self.prefix}{part}: ")

    def note(self, text: str) -> None:
        if not self.is_silent:
            print(f"{self.prefix}{text}", file=sys.stderr)

    def stage(self, stage: str, done: int = 0, total: int = 1, **more: Any) -> None:
        if self.file:
            line = {"stage": self.prefix + stage, "done": done, "total": total, **more}
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("a", encoding="utf-8") as file:
                file.write(json.dumps(line, allow_nan=False) + "\n")

    def track(self, stage: str, steps: Sequence[Step]) -> Iterator[Step]:
        told = -float("inf")
        for done, step in enumerate(self.bar(stage, steps)):
            if monotonic() - told > _SECONDS_BETWEEN_LINES:
                self.stage(stage, done, len(steps))
                told = monotonic()
            yield step
        self.stage(stage, len(steps), len(steps))

    def bar(self, label: str, steps: Sequence[Step]) -> Iterator[Step]:
        """Shows a progress bar on the terminal, and writes nothing to the file."""
        console = Console(stderr=True)
        quiet = self.is_silent or not console.is_terminal
        yield from track(steps, self.prefix + label, console=console, transient=True, disable=quiet)

    def epoch(self, losses: Mapping[str, Any], epochs: int) -> None:
        self.stage("Training", losses["epoch"], epochs, **losses)
        held_out = losses["validation_loss"]
        self.note(
            f"Epoch {losses['epoch']} of {epochs}: loss {losses['train_loss']:.3f}"
            + ("" if held_out is None else f", validation {held_out:.3f}")
        )


def loss_curves(history: Sequence[Mapping[str, Any]]) -> list[str]:
    """Returns a sparkline for each loss, both on one scale."""
    curves = {
        label: [epoch[key] for epoch in history]
        for label, key in (("training", "train_loss"), ("validation", "validation_loss"))
        if history and history[0][key] is not None
    }
    top = max(map(max, curves.values()), default=0) or 1
    return [
        f"{label:<10} {''.join(_BARS[round(loss / top * (len(_BARS) - 1))] for loss in losses)} "
        f"{losses[0]:.3f} → {losses[-1]:.3f}"
        for label, losses in curves.items()
    ]
