"""What a network is fed: a frozen backbone's cached features, or pixels."""

import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from models.photos import read_photo_bytes
from models.predictor.cache import cache_folder
from models.predictor.crops import read_crop
from models.predictor.encoder import Encoder
from models.predictor.framing import Framing, Pixels
from models.predictor.presets import Preset
from models.predictor.progress import Progress
from models.tags.files import write_atomically
from models.tags.splits import content_hash


class Inputs(Protocol):
    def batch(self, rows: Sequence[int], mirrored: Sequence[bool]) -> Tensor: ...


def open_inputs(
    paths: Sequence[Path], preset: Preset, device: torch.device, progress: Progress
) -> Inputs:
    if preset.frozen:
        return CachedFeatures(paths, preset, device, progress)
    return FramedPixels(paths, preset.framing, progress)


class FramedPixels:
    def __init__(self, paths: Sequence[Path], framing: Framing, progress: Progress) -> None:
        self._pixels = [
            framing.pixels(read_crop(path)) for path in progress.track("Reading photos", paths)
        ]

    def batch(self, rows: Sequence[int], mirrored: Sequence[bool]) -> Tensor:
        """→ uint8 [photos, height, width, RGB]"""
        views = [
            self._pixels[row][:, ::-1] if mirror else self._pixels[row]
            for row, mirror in zip(rows, mirrored, strict=True)
        ]
        return torch.from_numpy(np.stack(views))


class TorchEncoder:
    """`Encoder`'s equal for a GPU, and the plain reference that it is tested against."""

    def __init__(self, preset: Preset, device: torch.device) -> None:
        from models.predictor.pretrained import PatchFeatures

        size = preset.framing.width, preset.framing.height
        self.name = f"{preset.backbone.name}-{preset.backbone.revision[:8]}-{size[0]}x{size[1]}"
        self._network = PatchFeatures(preset.backbone, *size).to(device)
        self._device = device

    def __call__(self, pixels: Pixels) -> NDArray[np.float32]:
        return self._network(torch.from_numpy(pixels).to(self._device)).cpu().numpy()


class CachedFeatures:
    """A file per photo, with its features as it is and mirrored. They outlast changes of tags."""

    def __init__(
        self, paths: Sequence[Path], preset: Preset, device: torch.device, progress: Progress
    ) -> None:
        self._framing = framing = preset.framing
        # Made even beside a GPU, so that the trained predictor opens at once.
        self._encode: Encoder | TorchEncoder = Encoder(preset.backbone, framing, threads=1)
        if device.type != "cpu":
            self._encode = TorchEncoder(preset, device)
        folder = cache_folder(f"features/{self._encode.name}-{framing.span}-{framing.top}")
        self._files = [folder / f"{content_hash(read_photo_bytes(path))}.npy" for path in paths]
        missing = [pair for pair in zip(paths, self._files, strict=True) if not pair[1].is_file()]
        if not missing:
            return
        progress.note(f"Computing the features of {len(missing):,} photos. They will be kept.")
        pool = ThreadPoolExecutor(torch.get_num_threads())
        try:
            jobs = [pool.submit(self._store, *pair) for pair in missing]
            for job in progress.track("Computing features", jobs):
                job.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def batch(self, rows: Sequence[int], mirrored: Sequence[bool]) -> Tensor:
        """→ [photos, patches, channels]"""
        views = [
            np.load(self._files[row], mmap_mode="r")[int(mirror)]
            for row, mirror in zip(rows, mirrored, strict=True)
        ]
        return torch.from_numpy(np.stack(views)).float()

    def _store(self, path: Path, file: Path) -> None:
        pixels = self._framing.pixels(read_crop(path))
        data = io.BytesIO()
        np.save(data, self._encode(np.stack([pixels, pixels[:, ::-1]])).astype(np.float16))
        write_atomically(file, data.getvalue())
