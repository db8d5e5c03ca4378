"""A run's folder: what was asked for, checkpoints, progress and previews."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from avatar_engine.body.choice import BodyChoice
from avatar_engine.presets import Settings
from models.tags.errors import InputError
from models.tags.files import (
    MANIFEST,
    atomic_folder,
    check_vacant,
    read_manifest,
    write_atomically,
    write_manifest,
)

DEFAULT_MODEL = "stable-diffusion-v1-5/stable-diffusion-v1-5"
DEFAULT_CONTROLNET = "lllyasviel/control_v11p_sd15_openpose"
_KIND, _FORMAT = "run", 1

Start = Literal["figure", "grey", "body"]
"""The figure in its colours, the figure in grey, or a bare grey body as in the paper."""


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    prompt: str
    settings: Settings
    model: str = DEFAULT_MODEL
    controlnet: str | None = None
    layout: str | None = None
    body: BodyChoice = BodyChoice()
    start: Start = "figure"
    tags: dict[str, str] = {}
    colours: dict[str, str] = {}
    seed: int = 0

    @property
    def pose_model(self) -> str | None:
        """The given ControlNet, else the one in the model's own folder, else the default."""
        own = Path(self.model, "controlnet")
        if not self.settings.pose_control:
            return None
        return self.controlnet or (str(own) if own.is_dir() else DEFAULT_CONTROLNET)


def model_sources(**sources: str | None) -> dict[str, Any]:
    """Those that were given. Paths are made whole, so that a run resumes from anywhere."""
    paths = {key: Path(source).expanduser() for key, source in sources.items() if source}
    for path in paths.values():
        if not path.exists() and (path.is_absolute() or path.suffix in (".safetensors", ".ckpt")):
            raise InputError(f"The model {path} does not exist.", "bad_model")
    return {
        key: str(path.resolve()) if path.exists() else sources[key] for key, path in paths.items()
    }


class Cancelled(Exception):
    pass


@dataclass(frozen=True)
class Run:
    folder: Path
    request: Request

    @classmethod
    def open(cls, folder: Path) -> "Run":
        manifest = read_manifest(folder, _KIND, _FORMAT)
        try:
            return cls(folder, Request.model_validate(manifest.get("request")))
        except ValidationError:
            raise InputError(f"{folder / MANIFEST} is damaged.", "bad_folder") from None

    @classmethod
    def check_folder(cls, folder: Path, request: Request) -> None:
        """It must be free, or hold a run of this very request."""
        if not (folder / MANIFEST).is_file():
            check_vacant(folder)
        elif cls.open(folder).request != request:
            raise InputError(
                f"{folder} holds a run with other settings. Choose a new folder, or carry that run "
                f"on with `tagbooth avatar resume`.",
                "exists",
            )

    @classmethod
    def start(cls, folder: Path, request: Request) -> "Run":
        cls.check_folder(folder, request)
        if not (folder / MANIFEST).is_file():
            with atomic_folder(folder) as aside:
                write_manifest(aside, _KIND, _FORMAT, {"request": request.model_dump(mode="json")})
        return cls(folder, request)

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def previews(self) -> Path:
        return self.folder / "previews"

    @contextmanager
    def working(self) -> Iterator[None]:
        if self._is_held():
            raise InputError(f"Another process is working on {self.folder}.", "busy")
        with self._lock():
            (self.folder / "cancel").unlink(missing_ok=True)
            for leftover in self.folder.rglob(".*.partial"):
                leftover.unlink()
            try:
                yield
            except (Cancelled, KeyboardInterrupt):
                self.report(state="cancelled")
                raise
            except Exception as error:
                self.report(state="failed", error=str(error))
                raise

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
