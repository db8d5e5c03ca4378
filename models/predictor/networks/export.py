"""PyTorch → ONNX."""

import logging
import warnings

import onnx
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import Tensor, nn


def to_onnx(network: nn.Module, example: Tensor) -> onnx.ModelProto:
    """The result takes inputs of the example's shape only."""
    # The exporter talks of its own internals, which a user can do nothing about.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(network.cpu().eval(), (example,), verbose=False)
    assert program is not None
    # Its metadata holds stack traces, with the paths of the machine that made it.
    ClearMetadataAndDocStringPass()(program.model)
    return program.model_proto
