"""Running a trained predictor, with no PyTorch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.predictor.direct import asset_schema
from models.predictor.encoder import Encoder
from models.predictor.folder import NETWORK, PredictorInfo, read_predictor_info
from models.predictor.framing import Pixels
from models.predictor.prediction import Prediction, score_count
from models.predictor.sessions import Session
from models.tags.errors import InputError


class Predictor:
    def __init__(self, info: PredictorInfo, *, threads: int | None = None) -> None:
        self.info = info
        self.framing = info.framing
        self.schema = asset_schema(info.assets) if info.assets else info.schema
        path = info.folder / NETWORK
        try:
            # Heads are too small to gain from a second thread.
            self._network = Session(path.read_bytes(), 1 if info.frozen else threads)
        except Exception:  # ONNX Runtime's errors have no narrower base in common
            raise InputError(f"{path} is missing or damaged.", "bad_folder") from None
        if self._network.output_shape != [1, score_count(self.schema)]:
            raise InputError(f"{path} does not belong with its manifest.", "bad_folder")
        self._encoder = (
            Encoder(info.backbone, info.framing, threads=threads) if info.frozen else None
        )

    def predict(self, pixels: Pixels | Sequence[Pixels]) -> Prediction:
        """From `framing.pixels` of each photo."""
        scores = np.empty((len(pixels), score_count(self.schema)), np.float32)
        for row, photo in enumerate(pixels):
            scores[row] = self._network(
                self._encoder(photo[None]) if self._encoder else photo[None]
            )
        return Prediction(self.schema, scores)


def open_predictor(folder: Path | None = None, *, threads: int | None = None) -> Predictor:
    """A predictor of tags. Without a folder, the starter."""
    info = read_predictor_info(folder)
    if info.assets:
        raise InputError(
            f"{info.folder} is the Direct baseline, which predicts no tags. It is only for "
            "`tagbooth evaluate`.",
            "bad_folder",
        )
    return Predictor(info, threads=threads)
