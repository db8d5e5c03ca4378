"""The inner service: batches of prepared pixels in, scores out. It never sees a client's file."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakValueDictionary

import bentoml

from models.common import bucket
from models.common.errors import TagboothError
from models.releases.lineup import STARTER_NAME
from models.releases.publication import published_folder
from serving import inner

if TYPE_CHECKING:
    from models.predictor.runtime import Predictor

MAX_BATCH = 8

_open: WeakValueDictionary[str, "Predictor"] = WeakValueDictionary()


@bentoml.service(**inner.SETTINGS)
class PredictorService:
    """Each job names its predictors, so a release cannot overtake a request.

    A job is one photo: by predictor, the pixels [height, width, 3] that it takes. A predictor's
    name is a path in the published folder, or the starter's name.
    """

    def __init__(self) -> None:
        # One photo spreads poorly over many cores, so a batch's photos run side by side.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_BATCH))

    @bentoml.api
    async def load(self, names: list[str]) -> dict[str, str]:
        """Empty, or by name why one did not open. Batches go on meanwhile."""
        return await asyncio.to_thread(_load, tuple(names))

    @bentoml.api(batchable=True, max_batch_size=MAX_BATCH)
    def scores(self, jobs: list[Any]) -> list[Any]:
        """For each job, a row of scores from each of its predictors."""
        return list(self._threads.map(_scores, jobs))

    @bentoml.api
    async def scores_now(self, job: Any) -> Any:
        """Scores one photo at once, without waiting for a batch."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, _scores, job)


cast("bentoml.Service[object]", PredictorService).add_asgi_middleware(inner.InnerGuard)


def _scores(job: dict[str, Any]) -> Any:
    # Imported here so that the public service, which imports this file, stays without the runtime.
    from models.predictor.runtime import scores_of

    return scores_of(zip(_predictors(tuple(job)), job.values(), strict=True))


def _load(names: tuple[str, ...]) -> dict[str, str]:
    opened = []
    for name in names:
        try:
            opened.append(_predictor(name))
        except (TagboothError, OSError) as error:
            return {name: str(error)}
    _predictors(names)
    return {}


@lru_cache(maxsize=2)  # those being served, and those before them
def _predictors(names: tuple[str, ...]) -> list["Predictor"]:
    return [_predictor(name) for name in names]


def _predictor(name: str) -> "Predictor":
    from models.predictor.runtime import open_predictor

    if predictor := _open.get(name):
        return predictor
    if name == STARTER_NAME:
        return _open.setdefault(name, open_predictor())
    bucket.fetch(published_folder() / name)
    return _open.setdefault(name, open_predictor(published_folder() / name))
