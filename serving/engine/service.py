"""The inner service of the 3D engine. Any number of them may share one `engine` folder."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, cast

import bentoml

from models.common.errors import TagboothError
from serving import inner
from serving.engine.queue import JobQueue
from serving.engine.store import AVATARS, IDENTITIES

_SLOW = ("files.draft_glb", "files.animated", "identities.sorted_photos")


@bentoml.service(**inner.SETTINGS)
class EngineService:
    def __init__(self) -> None:
        AVATARS.sweep()
        IDENTITIES.sweep()
        self._queue = JobQueue()
        # Drafts have threads of their own, so that a burst of them holds up no job's status.
        self._slow, self._quick = ThreadPoolExecutor(2), ThreadPoolExecutor(8)

    @bentoml.on_shutdown
    def stop(self) -> None:
        self._queue.stop()

    @bentoml.api
    async def perform(self, action: str, arguments: Any) -> Any:
        """`action` is a function of this package, as `module.name`. → its result, and an error"""

        def call() -> tuple[Any, dict[str, str] | None]:
            # Imported on first use, so that a server that makes no 3D avatar stays small.
            module, name = action.split(".")
            try:
                return getattr(import_module(f"{__package__}.{module}"), name)(**arguments), None
            except TagboothError as error:
                return None, error.as_json()

        threads = self._slow if action in _SLOW else self._quick
        return await asyncio.get_running_loop().run_in_executor(threads, call)


cast("bentoml.Service[object]", EngineService).add_asgi_middleware(inner.InnerGuard)
