"""How long a run would take on this CPU."""

from time import perf_counter

import torch

from avatar_engine.presets import Settings

_STEP_OPERATIONS, _CONTROL_OPERATIONS = 3.9e12, 0.55e12
"""Of Stable Diffusion 1.5 at 512 px: its encoder both ways and UNet twice; a ControlNet."""
_MLP_RAY_OPERATIONS = 2.2e8
_EFFICIENCY = 0.6
"""Of a large matrix product's speed."""


def expected_cpu_seconds(settings: Settings) -> float:
    """With a model of Stable Diffusion 1.5's size."""
    stages = [*settings.stages, (settings.stages[-1][0], settings.texture_steps)]
    each = _STEP_OPERATIONS + _CONTROL_OPERATIONS * (settings.pose_control > 0)
    operations = sum(each * (size / 512) ** 2 * steps for size, steps in stages)
    if settings.field == "mlp":
        operations += _MLP_RAY_OPERATIONS * settings.render_size**2 * settings.steps
    return operations / (_EFFICIENCY * _operations_a_second())


def _operations_a_second(side: int = 1024) -> float:
    matrix, fastest = torch.ones(side, side), float("inf")
    for _ in range(4):
        start = perf_counter()
        matrix @ matrix
        fastest = min(fastest, perf_counter() - start)
    return 2 * side**3 / fastest
