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
    patch_side: int = 14
    is_quantised: bool = True
    """Whether it is served in integers when frozen. A few huge activations rule that out."""
    published_as: str = ""
    """Its repository on the hub, if the weights are in transformers' format and not timm's."""

    @property
    def repository(self) -> str:
        return self.published_as or f"timm/{self.name}"

    def download(self) -> Path:
        """Returns the path of its weights. Once they are cached, no request is made."""
        from models.common.downloads import hub_file  # here, since most processes download nothing

        return hub_file("the backbone", self.repository, _WEIGHTS, "no_backbone", self.revision)


DINOV2_SMALL = Backbone(
    "vit_small_patch14_dinov2.lvd142m", "4610ca143709d58a633b6397a74412c2c3842454", "Apache-2.0"
)
DINOV2_BASE = Backbone(
    "vit_base_patch14_dinov2.lvd142m",
    "4685c99dabffe5affac90bd99dbffd25801ae58d",
    "Apache-2.0",
    is_quantised=False,
)
RESNET_50 = Backbone("resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", "Apache-2.0")
SIGLIP2_BASE = Backbone(
    "vit_base_patch16_siglip_gap_224.v2_webli",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    "Apache-2.0",
    patch_side=16,
    is_quantised=False,
    published_as="google/siglip2-base-patch16-224",
)
BACKBONES = {
    backbone.name: backbone for backbone in (DINOV2_SMALL, DINOV2_BASE, SIGLIP2_BASE, RESNET_50)
}
