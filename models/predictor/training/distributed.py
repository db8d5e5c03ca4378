"""The processes that train one network together, as started by `accelerate launch` or `torchrun`.

They draw the same batches and the same chances, and each takes a part of every batch, so any number
of them follow the path that one would. A process that runs alone is a team of one.
"""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed, nn
from torch.distributed.nn.functional import all_reduce

Thing = TypeVar("Thing")


class Team:
    def __init__(self) -> None:
        self.rank, self.size, self.device = 0, 1, training_device()
        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            from accelerate import PartialState

            state = PartialState(cpu=self.device.type == "cpu")
            self.rank, self.size = state.process_index, state.num_processes
            self.device = self.device if self.device.type == "cpu" else state.device

    @property
    def leads(self) -> bool:
        """The leader alone reports and writes."""
        return self.rank == 0

    def part_of(self, things: Any) -> Any:
        return things[self.rank :: self.size]

    def wait(self) -> None:
        if self.size > 1:
            distributed.barrier()

    def from_leader(self, thing: Thing) -> Thing:
        box = [thing]
        if self.size > 1:
            distributed.broadcast_object_list(box)
        return box[0]

    def add_up(self, tensors: Sequence[Tensor]) -> None:
        """In place."""
        if self.size > 1:
            whole = torch.cat([tensor.flatten() for tensor in tensors])
            distributed.all_reduce(whole)
            parts = whole.split([tensor.numel() for tensor in tensors])
            for tensor, part in zip(tensors, parts, strict=True):
                tensor.copy_(part.view(tensor.shape))

    def share_batch_norms(self, network: nn.Module) -> None:
        for module in network.modules():
            if self.size > 1 and type(module) is nn.BatchNorm2d:
                module.__class__ = SharedBatchNorm


class SharedBatchNorm(nn.BatchNorm2d):
    """Normalises by the whole batch's statistics. PyTorch's SyncBatchNorm does so on GPUs alone."""

    def forward(self, features: Tensor) -> Tensor:
        if not self.training:
            return super().forward(features)
        assert self.running_mean is not None and self.running_var is not None and self.momentum
        values, axes = features.float(), (0, 2, 3)
        count = all_reduce(values.new_tensor(values[:, 0].numel()))
        mean = all_reduce(values.sum(axes)) / count
        centred = values - mean[:, None, None]
        variance = all_reduce(centred.square().sum(axes)) / count
        with torch.no_grad():
            self.running_mean.lerp_(mean, self.momentum)
            self.running_var.lerp_(variance * count / (count - 1), self.momentum)
        scale = self.weight * (variance + self.eps).rsqrt()
        return (centred * scale[:, None, None] + self.bias[:, None, None]).to(features.dtype)


@cache
def team() -> Team:
    return Team()


def training_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    """bfloat16 where the hardware has it. Emulated, it is many times slower than float32."""
    if device.type == "cpu":
        native = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    else:
        native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
