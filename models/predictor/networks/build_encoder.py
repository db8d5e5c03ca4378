"""Turns a frozen backbone into a quantised ONNX file. `encoder` runs this as a program."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from models.common.files import write_atomically
from models.predictor.backbones import BACKBONES, Backbone
from models.predictor.encoder import UNQUANTISED
from models.predictor.networks.export import to_onnx
from models.predictor.networks.pretrained import PatchFeatures


class FusedBlock(nn.Module):
    """A timm transformer block as ONNX Runtime runs it fastest. It can only be exported."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        self.block = block
        self.qkv_weight = nn.Parameter(block.attn.qkv.weight.T.contiguous(), requires_grad=False)
        for layer, scale in ((block.attn.proj, block.ls1), (block.mlp.fc2, block.ls2)):
            layer.weight *= scale.gamma[:, None]
            layer.bias *= scale.gamma

    def forward(self, tokens: Tensor) -> Tensor:
        attention = self.block.attn
        attended = torch.onnx.ops.symbolic(
            "com.microsoft::Attention",
            (self.block.norm1(tokens), self.qkv_weight, attention.qkv.bias),
            {"num_heads": attention.num_heads},
            dtype=tokens.dtype,
            shape=tokens.shape,
            version=1,
        )
        tokens = tokens + attention.proj(attended)
        return tokens + self.block.mlp(self.block.norm2(tokens))


def build_encoder(backbone: Backbone, width: int, height: int, bits: int) -> bytes:
    network = PatchFeatures(backbone, width, height)
    network.model.blocks = nn.Sequential(*map(FusedBlock, network.model.blocks))
    model = to_onnx(network, torch.zeros(1, height, width, 3, dtype=torch.uint8))
    if bits == UNQUANTISED:
        return model.SerializeToString()
    with TemporaryDirectory() as folder:
        path = Path(folder, "quantised.onnx")
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul", "Attention"],
            per_channel=True,
            reduce_range=bits == 7,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        return path.read_bytes()


if __name__ == "__main__":
    name, *numbers, target = sys.argv[1:]
    write_atomically(Path(target), build_encoder(BACKBONES[name], *map(int, numbers)))
