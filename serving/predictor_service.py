"""The inner service: batches of prepared pixels in, scores out. It never sees a client's file."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bentoml

from models.tags.errors import InputError

if TYPE_CHECKING:
    from models.predictor.runtime import Predictor

MAX_BATCH = 8
_NEVER = 10**12
INNER_SETTINGS: dict[str, Any] = {
    "metrics": {"enabled": False},
    "logging": {"access": {"enabled": False}},
    # BentoML would otherwise close the connections to an inner service every 100 calls, under the
    # calls that are still using them.
    "runner_connection": {"max_requests": _NEVER, "max_age": float(_NEVER)},
}


@bentoml.service(**INNER_SETTINGS)
class PredictorService:
    """Each job names its predictor's folder, so a release cannot overtake a request."""

    def __init__(self) -> None:
        # One photo spreads poorly over many cores, so a batch's photos run side by side.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_BATCH))

    @bentoml.api
    async def load(self, folder: str) -> dict[str, str]:
        """Empty, or the error. It has a thread of its own, so that batches go on meanwhile."""
        try:
            await asyncio.to_thread(_predictor, folder)
        except InputError as error:
            return error.as_json()
        return {}

    @bentoml.api(batchable=True, max_batch_size=MAX_BATCH)
    def scores(self, jobs: list[tuple[str, Any]]) -> list[Any]:
        """For each predictor folder and pixels [height, width, 3], a row of scores."""
        return list(self._threads.map(_scores, jobs))

    @bentoml.api
    async def scores_now(self, job: Any) -> Any:
        """For a photo that has no company, which the batcher would keep waiting for some."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, _scores, job)


def _scores(job: tuple[str, Any]) -> Any:
    folder, pixels = job
    return _predictor(folder).predict([pixels]).scores[0]


@lru_cache(maxsize=2)  # the released one, and the one before it
def _predictor(folder: str) -> "Predictor":
    # Imported here so that the public service, which imports this file, stays without the runtime.
    from models.predictor.runtime import open_predictor

    return open_predictor(Path(folder))
