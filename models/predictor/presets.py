"""The recipes that `tagbooth train` knows."""

from dataclasses import dataclass, replace

from models.common.errors import InputError
from models.common.wording import suggest
from models.vision.encoding.backbones import (
    DINOV2_BASE,
    DINOV2_SMALL,
    RESNET_50,
    SIGLIP2_BASE,
    Backbone,
)
from models.vision.encoding.framing import Framing


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    backbone: Backbone
    framing: Framing
    frozen: bool
    """Whether only heads are trained, on cached features."""
    members: int
    """The size of the ensemble. Each member is validated on photos of its own."""
    epochs: int
    patience: int
    """Training stops after this many epochs without a better validation loss."""
    batch_size: int
    learning_rate: float
    weight_decay: float
    views: int = 8
    """The most views of a photo that a frozen backbone encodes, which is most of a first run."""
    classifies_assets: bool = False
    bits: int | None = None
    """The width of a frozen backbone's quantised weights. None picks what suits the CPU."""
    partners: tuple[Backbone, ...] = ()
    """Further frozen backbones, which get heads of their own in the ensemble."""


_DEFAULT = Preset(
    "default",
    "attention pooling per attribute over a frozen DINOv2-S, on relit views",
    DINOV2_SMALL,
    Framing(196, 224, span=0.75),
    frozen=True,
    members=4,
    epochs=16,
    patience=6,
    batch_size=32,
    learning_rate=3e-3,
    weight_decay=1.0,
)
_PAPER = Preset(
    "paper",
    "a fine-tuned ResNet-50, with L2 for ordinal and cross-entropy for nominal attributes",
    RESNET_50,
    Framing(224, 224, span=0.85),
    frozen=False,
    members=1,
    epochs=20,
    patience=5,
    batch_size=16,
    learning_rate=1e-3,
    weight_decay=0.05,
)
PRESETS = {
    preset.name: preset
    for preset in (
        _DEFAULT,
        replace(_DEFAULT, name="fast", framing=Framing(126, 140, span=0.75), views=4),
        replace(
            _DEFAULT,
            name="accurate",
            summary="attention pooling per attribute over frozen DINOv2-S, DINOv2-B and SigLIP 2",
            partners=(DINOV2_BASE, SIGLIP2_BASE),
            members=6,
        ),
        _PAPER,
        replace(
            _PAPER,
            name="direct",
            summary="a fine-tuned ResNet-50 that classifies the nearest asset, with no tags",
            classifies_assets=True,
        ),
    )
}


def preset_named(name: str, epochs: int | None = None) -> Preset:
    preset = PRESETS.get(name.strip().casefold())
    if preset is None:
        raise InputError(f"'{name[:80]}' is no preset. {suggest(name, PRESETS)}", "unknown_preset")
    return replace(preset, epochs=epochs or preset.epochs)
