"""A run's folder: what was asked for, checkpoints, progress and previews."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from avatar_engine.body.choice import BodyChoice
from avatar_engine.figure.style import Look, checked_style
from avatar_engine.guidance.safety import check_prompt_about_a_person
from avatar_engine.guidance.sources import Sources
from avatar_engine.manifests import Stored, read_model
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.wording import check_prompt
from avatar_engine.presets import Settings
from models.common.errors import InputError
from models.common.files import (
    MANIFEST,
    atomic_folder,
    check_vacant,
    write_atomically,
    write_manifest,
)

_KIND, _FORMAT = "run", 1

Start = Literal["figure", "grey", "body"]
"""What a run starts from: the figure in colour, in grey, or a bare grey body as in the paper."""


Watcher = Callable[[str, int, int], None]
"""A callback that is given the stage's name, the steps done, and the steps in all."""
_SECONDS_BETWEEN_REPORTS = 1
OWN_IDENTITY = "identity"
"""The subfolder in which a run that was given photos keeps their identity."""


class Request(Stored):
    prompt: str
    settings: Settings
    sources: Sources = Sources()
    identity: str | None = None
    """The identity's folder, relative to the run's."""
    body: BodyChoice = BodyChoice()
    start: Start = "figure"
    look: Look = "lifelike"
    """Whether a kept head has the photos' own pixels, where they are good enough."""
    is_edit: bool = False
    tags: dict[str, str] = {}
    colours: dict[str, str] = {}
    seed: int = 0

    @property
    def keeps_head(self) -> bool:
        return self.settings.keep_head and self.start == "figure"

    def checked(self) -> "Request":
        if not (self.prompt.strip() or self.identity):
            raise InputError("Give a prompt, a person's photos, or both.")
        check_prompt(self.prompt, has_person=bool(self.identity))
        if self.identity:
            check_prompt_about_a_person(self.prompt)
        checked_style(self.tags, self.colours)
        return self


class Cancelled(Exception):
    pass


@dataclass(frozen=True)
class Run:
    folder: Path
    request: Request

    @classmethod
    def open(cls, folder: Path) -> "Run":
        return cls(folder, read_model(folder, _KIND, _FORMAT, "request", Request))

    @classmethod
    def check_folder(cls, folder: Path, request: Request) -> None:
        """Raises InputError unless the folder is vacant or holds a run of this very request."""
        if not (folder / MANIFEST).is_file():
            check_vacant(folder)
        elif cls.open(folder).request != request:
            raise InputError(
                f"{folder} holds a run with other settings. Choose a new folder, or carry that run "
                f"on with `tagbooth avatar resume`.",
                "exists",
            )

    @classmethod
    def start(
        cls, folder: Path, request: Request, add_files: Callable[[Path], object] = lambda _: None
    ) -> "Run":
        """Creates the folder unless it exists.

        `add_files` puts an identity or a GLB in a new one.
        """
        cls.check_folder(folder, request)
        if not (folder / MANIFEST).is_file():
            with atomic_folder(folder) as scratch:
                add_files(scratch)
                stored = request.model_dump(mode="json")
                write_manifest(scratch, _KIND, _FORMAT, {"request": stored})
        return cls(folder, request)

    def identity(self) -> Identity | None:
        if self.request.identity is None:
            return None
        folder = (self.folder / self.request.identity).resolve()
        if not folder.is_dir():
            raise InputError("The identity that this avatar was made from is gone.", "not_found")
        return Identity.open(folder)

    @property
    def result(self) -> Path:
        return self.folder / "avatar.glb"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def previews(self) -> Path:
        return self.folder / "previews"

    def discard_drawings(self) -> None:
        """Deletes what the diffusion model has drawn so far: the previews and the checkpoints."""
        for drawn in (self.previews, self.checkpoints):
            shutil.rmtree(drawn, ignore_errors=True)

    def preview_names(self) -> list[str]:
        """Returns the previews' file names, the earliest first."""
        return sorted(path.name for path in self.previews.glob("[!.]*.jpg"))

    @contextmanager
    def working(self) -> Iterator[None]:
        """Holds the run's lock, and records a cancellation or a failure in its progress."""
        try:
            # Whoever asks for the progress holds the lock for a moment.
            held = self._lock().acquire(timeout=2)
        except Timeout:
            raise InputError(f"Another process is working on {self.folder}.", "busy") from None
        with held:
            (self.folder / "cancel").unlink(missing_ok=True)
            for leftover in self.checkpoints.glob(".*.partial"):
                leftover.unlink()
            self.report()
            try:
                yield
            except (Cancelled, KeyboardInterrupt):
                self.report(state="cancelled")
                raise
            except Exception as error:
                self.report(state="failed", error=str(error))
                raise

    def watched(self, watch: Watcher) -> Watcher:
        """Wraps a watcher so that it also reports to the folder, and raises Cancelled."""
        report = self.step_reporter()

        def tell(stage: str, done: int, total: int) -> None:
            if self.is_cancelled:
                raise Cancelled
            report(stage, done, total)
            watch(stage, done, total)

        return tell

    def step_reporter(self) -> Callable[..., None]:
        """Reports a stage's first and last steps, and at most one a second between them."""
        last = "", 0.0

        def report(stage: str, done: int, total: int, **facts: Any) -> None:
            nonlocal last
            is_due = time.monotonic() - last[1] > _SECONDS_BETWEEN_REPORTS
            if is_due or stage != last[0] or done == total:
                self.report(stage=stage, done=done, total=total, **facts)
                last = stage, time.monotonic()

        return report

    def report(self, **facts: Any) -> None:
        earlier = {key: value for key, value in self._reported().items() if key != "error"}
        progress = earlier | {"state": "running", "updated": time.time()} | facts
        write_atomically(self.folder / "progress.json", json.dumps(progress).encode())

    def progress(self) -> dict[str, Any]:
        progress = self._reported()
        if progress["state"] == "running" and not self._is_held():
            progress["state"] = "interrupted"
        return progress

    def cancel(self) -> None:
        if not self._is_held():
            raise InputError(f"{self.folder} is not running.", "not_running")
        (self.folder / "cancel").touch()

    @property
    def is_cancelled(self) -> bool:
        return (self.folder / "cancel").exists()

    def _reported(self) -> dict[str, Any]:
        path = self.folder / "progress.json"
        waiting = {"state": "waiting", "stage": "starting", "done": 0, "total": 1}
        return json.loads(path.read_bytes()) if path.is_file() else waiting

    def _lock(self) -> FileLock:
        return FileLock(self.folder / ".lock")

    def _is_held(self) -> bool:
        try:
            with self._lock().acquire(blocking=False):
                return False
        except Timeout:
            return True
