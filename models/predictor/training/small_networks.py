"""What the recipes of the region network and the landmark networks share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from models.common.files import write_atomically
from models.predictor.networks.export import to_onnx
from models.predictor.training.progress import Progress

Network = TypeVar("Network", bound=nn.Module)


def convolution(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


def fitted(network: Network, loss: Callable[[], Tensor], steps: int) -> Network:
    """Trains a network. Each call of `loss` draws a new batch."""
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, steps, pct_start=0.1)
    for _ in Progress().track("Training", range(steps)):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
        schedule.step()
    return network.eval().to(memory_format=torch.contiguous_format)


def save(network: nn.Module, example: Tensor, path: Path) -> None:
    write_atomically(path, to_onnx(network, example.contiguous()).SerializeToString())
