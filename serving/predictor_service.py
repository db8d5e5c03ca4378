"""The inner service: batches of prepared pixels in, scores out. It never sees a client's file."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import bentoml

from models.tags import bucket
from models.tags.errors import InputError
from models.tags.publication import published_folder
from serving import inner

if TYPE_CHECKING:
    from models.predictor.runtime import Predictor

MAX_BATCH = 8


@bentoml.service(**inner.SETTINGS)
class PredictorService:
    """Each job names its predictor, so a release cannot overtake a request.

    A name is a path in the published folder. The starter's is empty.
    """

    def __init__(self) -> None:
        # One photo spreads poorly over many cores, so a batch's photos run side by side.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_BATCH))

    @bentoml.api
    async def load(self, name: str) -> dict[str, str]:
        """Empty, or the error. It has a thread of its own, so that batches go on meanwhile."""
        try:
            await asyncio.to_thread(_predictor, name)
        except InputError as error:
            return error.as_json()
        return {}

    @bentoml.api(batchable=True, max_batch_size=MAX_BATCH)
    def scores(self, jobs: list[tuple[str, Any]]) -> list[Any]:
        """For each predictor's name and pixels [height, width, 3], a row of scores."""
        return list(self._threads.map(_scores, jobs))

    @bentoml.api
    async def scores_now(self, job: Any) -> Any:
        """For a photo that has no company, which the batcher would keep waiting for some."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, _scores, job)


cast("bentoml.Service[object]", PredictorService).add_asgi_middleware(inner.InnerGuard)


def _scores(job: tuple[str, Any]) -> Any:
    name, pixels = job
    return _predictor(name).predict([pixels]).scores[0]


@lru_cache(maxsize=2)  # the released one, and the one before it
def _predictor(name: str) -> "Predictor":
    # Imported here so that the public service, which imports this file, stays without the runtime.
    from models.predictor.runtime import open_predictor

    if not name:
        return open_predictor()
    bucket.fetch(published_folder() / name)
    return open_predictor(published_folder() / name)
