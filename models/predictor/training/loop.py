"""The training loop: early stopping, and a checkpoint after each epoch."""

import copy
import io
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from models.common.errors import Diverged, InputError
from models.common.files import write_atomically
from models.predictor.networks.base import Network
from models.predictor.presets import Preset
from models.predictor.training.distributed import team
from models.predictor.training.hardware import mixed_precision
from models.predictor.training.inputs import Inputs
from models.predictor.training.progress import Progress
from models.predictor.training.targets import Targets

_WARM_UP = 0.15
_NOISE = 0.03
"""A validation loss within this share of the lowest is no worse, and the later epoch is kept."""
_SCALES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True, eq=False)
class Lessons:
    """The photos that one network learns from."""

    inputs: Inputs
    rows: Tensor
    """[photos]: where each is in `inputs`."""
    targets: Targets
    held_out: Tensor
    """[members, photos]: which ones a member is validated on instead."""

    def batch(self, photos: Tensor, views: Tensor | None = None) -> Tensor:
        chosen = [0] * len(photos) if views is None else views.tolist()
        return self.inputs.batch(self.rows[photos].tolist(), chosen)


@dataclass
class Fitting:
    network: Network
    lessons: Lessons
    preset: Preset
    device: torch.device
    history: list[dict[str, Any]] = field(default_factory=list)

    def run(self, progress: Progress, checkpoint: Path | None = None) -> None:
        """Leaves the network as it was at its best epoch."""
        team().share_batch_norms(self.network.to(self.device))
        optimiser = torch.optim.AdamW(
            self.network.parameters(), weight_decay=self.preset.weight_decay, fused=True
        )
        best = None
        is_saved = checkpoint and team().leads and checkpoint.is_file()
        if saved := team().from_leader(checkpoint.read_bytes() if checkpoint and is_saved else b""):
            state = torch.load(io.BytesIO(saved), map_location=self.device)
            self.network.load_state_dict(state["network"])
            optimiser.load_state_dict(state["optimiser"])
            best, self.history = state["best"], state["history"]
            progress.note(f"Resuming after epoch {len(self.history)}.")
            for earlier in self.history:
                progress.epoch(earlier, self.preset.epochs)
        while len(self.history) < self.preset.epochs and self._stale() < self.preset.patience:
            losses: dict[str, Any] = {
                "epoch": len(self.history) + 1,
                "train_loss": self._epoch(optimiser, progress),
            }
            # By the leader's figures, so that no rounding can have one process stop before another.
            losses["validation_loss"] = self._validation_loss() if team().leads else None
            self.history.append(team().from_leader(losses))
            if not self._stale():
                best = copy.deepcopy(self.network.state_dict())
            if checkpoint and team().leads:
                parts = {"network": self.network.state_dict(), "optimiser": optimiser.state_dict()}
                data = io.BytesIO()
                torch.save(parts | {"best": best, "history": self.history}, data)
                write_atomically(checkpoint, data.getvalue())
            progress.epoch(self.history[-1], self.preset.epochs)
        assert best is not None
        self.network.load_state_dict(best)
        self.network.eval()

    @torch.no_grad()
    def held_out_outputs(self) -> tuple[Tensor, Targets] | None:
        """Each held-out photo as seen by the member that did not learn from it."""
        members, photos = self.lessons.held_out.nonzero().T
        if not len(photos):
            return None
        self.network.eval()
        outputs = []
        for batch in torch.arange(len(photos)).split(self.preset.batch_size):
            with mixed_precision(self.device):
                by_member = self.network(self.lessons.batch(photos[batch]).to(self.device))
            outputs.append(by_member[members[batch], torch.arange(len(batch))])
        return torch.cat(outputs)[None], self.lessons.targets.take(photos, self.device)

    def _epoch(self, optimiser: torch.optim.Optimizer, progress: Progress) -> float:
        epoch = len(self.history)
        # An epoch's chances depend on its number alone, so a resumed run meets the same ones.
        torch.manual_seed(epoch + 1)
        learnt = ~self.lessons.held_out
        photos = learnt.any(0).nonzero()[:, 0]
        count = math.ceil(len(photos) / self.preset.batch_size)
        batches = photos[torch.randperm(len(photos))].tensor_split(count)
        self.network.train()
        total = 0.0
        for step, batch in enumerate(progress.bar(f"Epoch {epoch + 1}", batches)):
            share_done = (epoch + (step + 0.5) / count) / self.preset.epochs
            optimiser.param_groups[0]["lr"] = self.preset.learning_rate * _pace(share_done)
            optimiser.zero_grad()
            total += self._backward(batch)
            optimiser.step()
        if not math.isfinite(total):
            raise Diverged(f"Training diverged in epoch {epoch + 1}.")
        return total / int(learnt.sum())

    def _backward(self, batch: Tensor) -> float:
        """Leaves the whole batch's gradients in every process. → its summed loss"""
        if len(batch) < team().size:
            raise InputError(f"A batch has {len(batch)} photos: use no more processes than that.")
        views = torch.randint(self.lessons.inputs.views, (len(batch),))
        chances = self.network.chances(len(batch), self.device)
        own, views, *own_chances = map(team().part_of, (batch, views, *chances))
        with mixed_precision(self.device):
            outputs = self.network(self.lessons.batch(own, views).to(self.device), *own_chances)
        losses = self.network.loss(outputs, self.lessons.targets.take(own, self.device))
        loss = (losses * (~self.lessons.held_out[:, own]).to(self.device)).sum()
        (loss / len(batch)).backward()
        gradients = [part.grad for part in self.network.parameters() if part.grad is not None]
        team().add_up([loss := loss.detach(), *gradients])
        return loss.item()

    def _validation_loss(self) -> float | None:
        """At the best of a few scales: overconfidence, which calibration mends, stops nothing."""
        if not (held_out := self.held_out_outputs()):
            return None
        outputs, targets = held_out
        return min(self.network.loss(outputs * scale, targets).mean().item() for scale in _SCALES)

    def _stale(self) -> int:
        """How many epochs ago the validation loss was last at its lowest, or as good as."""
        losses = [epoch["validation_loss"] for epoch in reversed(self.history)]
        if not losses or losses[0] is None:
            return 0
        return [loss <= min(losses) * (1 + _NOISE) for loss in losses].index(True)


def _pace(share_done: float) -> float:
    """The learning rate as a share of its peak: a straight rise, then half a cosine."""
    if share_done < _WARM_UP:
        return share_done / _WARM_UP
    return (1 + math.cos(math.pi * (share_done - _WARM_UP) / (1 - _WARM_UP))) / 2
