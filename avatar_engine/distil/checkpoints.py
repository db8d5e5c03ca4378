"""A stage's checkpoints: the latest, and one from each quarter to go back to after a collapse."""

import io
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from models.common.errors import InputError
from models.common.files import write_atomically

_PARTS = 4


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    stage: str
    steps: int

    def saved(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.stage}-{'[0-9]' * 7}.pt"))

    def latest(self, device: torch.device) -> dict[str, Any] | None:
        if not (saved := self.saved()):
            return None
        try:
            return torch.load(saved[-1], map_location=device, weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
            message = f"{saved[-1]} is damaged. Delete it to carry on from the checkpoint before."
            raise InputError(message, "bad_folder") from None

    def save(self, step: int, state: dict[str, Any]) -> None:
        data = io.BytesIO()
        torch.save(state, data)
        write_atomically(self.folder / f"{self.stage}-{step:07}.pt", data.getvalue())
        quarters = set()
        for path in self.saved()[:-1]:
            if (quarter := int(path.stem[-7:]) * _PARTS // max(1, self.steps)) in quarters:
                path.unlink()
            quarters.add(quarter)
