"""A frozen backbone on ONNX Runtime, which turns pixels into one feature vector per patch."""

import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from models.common.errors import TagboothError
from models.common.files import cache_folder
from models.common.processes import Child
from models.vision.encoding.backbones import Backbone
from models.vision.encoding.framing import Framing, Pixels
from models.vision.encoding.sessions import Session, weight_bits

UNQUANTISED = 32
Blocks = tuple[int, ...]
"""Which transformer blocks give features, counted from 0. If none is named, the last two do."""
_BUILD = 1
"""Raise this when build_encoder's output changes, so that cached files are made afresh."""


class Encoder:
    def __init__(
        self,
        backbone: Backbone,
        framing: Framing,
        *,
        blocks: Blocks = (),
        threads: int | None = None,
        bits: int | None = None,
    ) -> None:
        bits = (bits or weight_bits()) if backbone.is_quantised else UNQUANTISED
        path = encoder_file(backbone, framing, bits, blocks)
        self.name = path.stem
        self._session = Session(path, threads)

    def __call__(self, pixels: Pixels) -> NDArray[np.float32]:
        """Maps [photos, height, width, RGB] to features [photos, blocks, patches, channels]."""
        # Activations are quantised over a whole call. One call a photo is as fast, and keeps a
        # photo's tags from depending on the others in its batch.
        return np.concatenate([self._session(photo[None]) for photo in pixels])


def encoder_file(backbone: Backbone, framing: Framing, bits: int, blocks: Blocks = ()) -> Path:
    """Returns the cached ONNX file of a backbone, which the first call builds."""
    size = "-".join([f"{framing.width}x{framing.height}", *map(str, blocks)])
    name = f"{backbone.name}-{backbone.revision[:8]}-{size}-{bits}bit-{_BUILD}.onnx"
    path = cache_folder("encoders") / name
    if path.is_file():
        return path
    with FileLock(path.with_suffix(".lock")):
        if not path.is_file():
            backbone.download()
            print("Preparing the backbone for this CPU. This happens once.", file=sys.stderr)
            # In a process of its own, so that a server does not keep PyTorch in its memory.
            arguments = (backbone.name, framing.width, framing.height, bits, *blocks, path)
            module = "models.predictor.networks.export"
            with Child(module, *arguments, stdout=DEVNULL, stderr=PIPE) as build:
                errors = build.communicate()[1].decode(errors="replace")
            if build.returncode:
                cause = errors.strip().rpartition("\n")[2] or f"exit {build.returncode}"
                raise TagboothError(f"Cannot prepare the backbone: {cause}", "no_backbone")
    return path
