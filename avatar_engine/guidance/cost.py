"""How long a run would take on this CPU."""

from timeit import repeat

import torch

from avatar_engine.presets import Settings, Tuning
from models.devices import cuda_problem

_STEP_FLOPS, _CONTROL_FLOPS = 3.9e12, 0.55e12
"""For Stable Diffusion 1.5 at 512 px: a step (the VAE's encoder both ways and the UNet twice), and
what a ControlNet adds to it.
"""
_UNET_FLOPS = 0.8e12
_MLP_RAY_FLOPS = 2.2e8
_EFFICIENCY = 0.6
"""The networks' speed, as a fraction of a large matrix product's."""


def expected_cpu_seconds(settings: Settings | None, tuning: Tuning | None = None) -> float:
    """Estimates the time of a run with a model of Stable Diffusion 1.5's size."""
    operations = (_distilling(settings) if settings else 0) + (_tuning(tuning) if tuning else 0)
    return operations / (_EFFICIENCY * _flops_per_second())


def slow_run_warning(seconds: float) -> str:
    return (
        f"{cuda_problem()} With Stable Diffusion 1.5, a download of up to 7 GB, this CPU would "
        f"take about {seconds / 3600:,.1f} hours."
    )


def _distilling(settings: Settings) -> float:
    stages = [*settings.stages, (settings.stages[-1][0], settings.texture_steps)]
    each = _STEP_FLOPS + _CONTROL_FLOPS * (settings.pose_control > 0)
    rays = settings.render_size**2 * settings.steps * (settings.field == "mlp")
    return sum(each * (size / 512) ** 2 * steps for size, steps in stages) + _MLP_RAY_FLOPS * rays


def _tuning(tuning: Tuning) -> float:
    trained = (tuning.first_face_steps + tuning.face_steps + tuning.body_steps) * 4 * tuning.batch
    drawn = (2 * tuning.prior_pictures + tuning.surround_views) * tuning.sampling_steps * 2.7
    return (trained + drawn) * _UNET_FLOPS * (tuning.size / 512) ** 2


def _flops_per_second() -> float:
    matrix = torch.ones(1024, 1024)
    return 2 * len(matrix) ** 3 / min(repeat(lambda: matrix @ matrix, number=1, repeat=4))
