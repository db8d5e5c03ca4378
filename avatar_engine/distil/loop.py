"""The distillation loop, which trains a field and then a texture alike."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from avatar_engine.body.body import Body
from avatar_engine.distil.run import Cancelled, Run, Watcher
from avatar_engine.distil.snapshots import Checkpoints, Renderer, preview_views, strip
from avatar_engine.guidance.safety import Checker
from avatar_engine.guidance.score import Denoisers, score_gradient
from avatar_engine.guidance.shots import Shot, random_shot
from avatar_engine.presets import Settings
from models.common.errors import Diverged
from models.common.files import write_atomically

_WARM_UP, _FINAL_LR_FACTOR = 0.03, 0.05
_MAX_ATTEMPTS, _MAX_ROLLBACKS = 10, 3
"""How often one step may be tried, and how often a run may go back to one checkpoint."""


@dataclass
class Distillation:
    stage: str
    model: nn.Module
    render: Renderer
    settings: Settings
    run: Run
    body: Body
    denoisers: Denoisers
    is_unsafe: Checker | None = None

    def __post_init__(self) -> None:
        self.step = self.rollbacks = 0
        self.checkpoints = Checkpoints(self.run.checkpoints, self.stage, self.settings.steps)
        self._parameters = list(self.model.parameters())
        self._optimiser = torch.optim.Adam(self._parameters, betas=(0.9, 0.99), fused=True)
        self._failures = 0

    def train(self, watch: Watcher, prepare: Callable[[], None] = lambda: None) -> None:
        """Trains from the latest checkpoint. `prepare` runs only when there is none."""
        if not self._restore():
            prepare()
            self._save()
        settings, report = self.settings, self.run.step_reporter()
        while self.step < settings.steps:
            if self.run.is_cancelled:
                self._save()
                raise Cancelled
            if not self._advance():
                self._roll_back()
                continue
            report(self.stage, self.step, settings.steps, rollbacks=self.rollbacks)
            is_last = self.step == settings.steps
            if is_last or self.step % settings.preview_every == 0:
                self._save_preview()
            if is_last or self.step % settings.checkpoint_every == 0:
                self._save()
                self._failures = 0
            watch(self.stage, self.step, settings.steps)

    def _advance(self) -> bool:
        """Takes one step, and returns False if it gave NaN.

        The step's number seeds its randomness, so a resumed run draws what an unbroken one would.
        """
        for attempt in range(_MAX_ATTEMPTS):
            rng = np.random.default_rng([self.run.request.seed, self.step, self.rollbacks, attempt])
            self._backward(rng)
            # A NaN from half-precision guidance has not reached the model yet: draw again.
            if _finite([param.grad for param in self._parameters if param.grad is not None]):
                break
            if not _finite(self._parameters):
                return False
        else:
            return False
        lr_factor = _lr_schedule((self.step + 1) / self.settings.steps)
        self._optimiser.param_groups[0]["lr"] = self.settings.learning_rate * lr_factor
        self._optimiser.step()
        self.step += 1
        return _finite(self._parameters)

    def _backward(self, rng: np.random.Generator) -> None:
        """Renders a random shot, and backpropagates the SDS gradient through the VAE's encoder."""
        settings, fraction_done = self.settings, self.step / self.settings.steps
        shot = random_shot(self.body, settings, settings.render_size, rng)
        rendered = self.render(shot.camera, shot.size, fraction_done)
        latents = self._encoded(shot, shot.picture(rendered))
        ceiling = np.interp(fraction_done, (0, 1), settings.timestep_ceiling)
        timestep = settings.timestep_floor + rng.random() * (ceiling - settings.timestep_floor)
        denoiser, seed = self.denoisers[shot.part], int(rng.integers(2**62))
        gradient = score_gradient(denoiser, latents.detach(), shot, float(timestep), seed)
        if settings.normalise_gradient:
            gradient = gradient / (gradient.square().mean().sqrt() + 1e-8)
        # The grid's penalty is weighed against one latent. The paper's is added as it is.
        scale = latents.numel() if settings.field == "grid" else 1
        self._optimiser.zero_grad()
        # The sum keeps gradients large enough for the half-precision encoder that they go through.
        ((gradient * latents).sum() + scale * rendered.penalty).backward()

    def _encoded(self, shot: Shot, picture: Tensor) -> Tensor:
        """Upsamples a render to the stage's size (the paper's section 3.5), and encodes it."""
        if (size := self.settings.guidance_size(self.step)) != shot.size:
            picture = functional.interpolate(picture, (size, size), mode="bilinear")
        return self.denoisers[shot.part].encode(picture)

    def _roll_back(self) -> None:
        failed_at, rollbacks = self.step, self.rollbacks + 1
        self._failures += 1
        self._restore()
        if self._failures > _MAX_ROLLBACKS:
            raise Diverged(
                f"Step {failed_at:,} keeps giving NaN, though the run went back to step "
                f"{self.step:,} {_MAX_ROLLBACKS} times. Check the model, or lower learning_rate.",
            )
        self.rollbacks = rollbacks
        self._save()

    def _save_preview(self) -> None:
        views = preview_views(self.render, self.body, self.settings.render_size)
        if not (self.is_unsafe and self.is_unsafe(views)):
            write_atomically(self.run.previews / f"{self.stage}-{self.step:05}.jpg", strip(views))

    def _save(self) -> None:
        state = {"model": self.model.state_dict(), "optimiser": self._optimiser.state_dict()}
        self.checkpoints.save(self.step, state | {"step": self.step, "rollbacks": self.rollbacks})

    def _restore(self) -> bool:
        if not (state := self.checkpoints.latest()):
            return False
        if _shapes(state["model"]) != _shapes(self.model.state_dict()):
            print(
                f"The {self.stage} checkpoints are of another figure. Starting again.",
                file=sys.stderr,
            )
            for path in self.checkpoints.saved():
                path.unlink()
            return False
        self.model.load_state_dict(state["model"])
        self._optimiser.load_state_dict(state["optimiser"])
        self.step, self.rollbacks = state["step"], state["rollbacks"]
        return True


def _shapes(state: dict[str, Tensor]) -> dict[str, torch.Size]:
    return {name: tensor.shape for name, tensor in state.items()}


def _finite(tensors: list[Tensor] | list[nn.Parameter]) -> bool:
    return bool(torch.stack([tensor.detach().sum() for tensor in tensors]).isfinite().all())


def _lr_schedule(fraction_done: float) -> float:
    """Returns the learning rate as a fraction of its peak: a linear warm-up times cosine decay."""
    decay = _FINAL_LR_FACTOR + (1 - _FINAL_LR_FACTOR) * (1 + math.cos(math.pi * fraction_done)) / 2
    return min(1, fraction_done / _WARM_UP) * decay
