"""Pretrained weights from the Hugging Face hub."""

from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm  # type: ignore[import-untyped]

from models.tags.errors import InputError

_WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Backbone:
    name: str
    """timm's name for it."""
    revision: str
    """Heads suit only the very weights that they were trained on."""
    licence: str

    def download(self) -> Path:
        """Its weights. Once they are here, this asks the network nothing."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        repository = f"timm/{self.name}"
        cached = try_to_load_from_cache(repository, _WEIGHTS, revision=self.revision)
        if isinstance(cached, str):
            return Path(cached)
        try:
            return Path(
                hf_hub_download(repository, _WEIGHTS, revision=self.revision, tqdm_class=tqdm)
            )
        except OSError as error:
            raise InputError(
                f"Cannot download the backbone {repository} from huggingface.co, which is needed "
                f"once: {str(error).strip().splitlines()[0]}",
                "no_backbone",
            ) from None


DINOV2_SMALL = Backbone(
    "vit_small_patch14_dinov2.lvd142m", "4610ca143709d58a633b6397a74412c2c3842454", "Apache-2.0"
)
RESNET_50 = Backbone("resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", "Apache-2.0")
BACKBONES = {backbone.name: backbone for backbone in (DINOV2_SMALL, RESNET_50)}
