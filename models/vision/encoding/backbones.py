"""Pretrained weights from the Hugging Face hub."""

from dataclasses import dataclass
from pathlib import Path

_WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Backbone:
    name: str
    """The model's name in timm."""
    revision: str
    """The hub commit of its weights. Heads suit only the weights that they were trained on."""
    licence: str

    def download(self) -> Path:
        """Returns the path of its weights. Once they are cached, no request is made."""
        from models.common.downloads import hub_file  # here, since most processes download nothing

        return hub_file("the backbone", f"timm/{self.name}", _WEIGHTS, "no_backbone", self.revision)


DINOV2_SMALL = Backbone(
    "vit_small_patch14_dinov2.lvd142m", "4610ca143709d58a633b6397a74412c2c3842454", "Apache-2.0"
)
RESNET_50 = Backbone("resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", "Apache-2.0")
BACKBONES = {backbone.name: backbone for backbone in (DINOV2_SMALL, RESNET_50)}
