"""Label Studio's ML backend protocol."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from statistics import fmean
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from models.common.errors import InputError
from models.common.private_paths import without_paths
from models.common.wording import spelling_key
from models.labelstudio.config import Config, read_config
from models.labelstudio.interface import choice_result
from models.predictor.reading import Reading
from models.releases.lineup import Lineup
from serving.releases import Release
from serving.task_pictures import TaskPictures

PATHS = frozenset({"/health", "/setup", "/predict", "/webhook"})
MOST_TASKS = 500
"""As many as a slow machine answers within the time that a request may take."""
_PICTURES_AT_ONCE = 8

ReadingOf = Callable[[bytes, Release], Awaitable[Reading]]

log = logging.getLogger(__name__)


class LabelStudioRoutes:
    def __init__(self, current: Callable[[], Release], reading_of: ReadingOf) -> None:
        self._current, self._reading_of, self._pictures = current, reading_of, TaskPictures()
        self._turns = asyncio.Semaphore(_PICTURES_AT_ONCE)
        self.routes = [
            Route("/health", self.health, methods=["GET"]),
            Route("/setup", self.setup, methods=["POST"]),
            Route("/predict", self.predict, methods=["POST"]),
            Route("/webhook", self.health, methods=["POST"]),
        ]

    async def health(self, _: Request) -> Response:
        """Also the answer to a webhook: training happens on the site."""
        return JSONResponse({"status": "UP"})

    async def setup(self, request: Request) -> Response:
        """The host and token that it is sent are never used: only the operator names those."""
        release = self._current()
        _answerable(_field(await _body(request), "schema", str), release.lineup)
        return JSONResponse({"model_version": _version(release)})

    async def predict(self, request: Request) -> Response:
        """One result for each task, in order. An empty one has a `reason`."""
        release, body = self._current(), await _body(request)
        config = _answerable(_field(body, "label_config", str), release.lineup)
        tasks = _field(body, "tasks", list)
        if len(tasks) > MOST_TASKS:
            raise InputError(f"Ask for at most {MOST_TASKS} tasks at a time.", "too_large")
        try:
            async with asyncio.TaskGroup() as group:
                jobs = [group.create_task(self._one(task, config, release)) for task in tasks]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        version = {"model_version": _version(release)}
        return JSONResponse({"results": [job.result() | version for job in jobs]})

    async def _one(self, task: Any, config: Config, release: Release) -> dict[str, Any]:
        data = task.get("data") if isinstance(task, dict) else None
        picture = config.questions[0].to_name
        address = data.get(config.pictures[picture]) if isinstance(data, dict) else None
        try:
            async with self._turns:
                reading = await self._reading_of(await self._pictures.read(address), release)
        except InputError as error:
            # Label Studio keeps an empty prediction for good, so only bad input may give one.
            log.warning("No prediction for a Label Studio task: %s", error)
            return {"result": [], "score": 0, "reason": without_paths(error.message)}
        # A config may have been written for any served schema, so the latest that fits it answers.
        tags = [pair for view in reading.views for pair in view.tags(0).items()]
        results, confidences = [], []
        for question in config.questions:
            spellings = {spelling_key(option): option for option in question.options}
            for name, tag in tags:
                option = spellings.get(spelling_key(tag["value"]))
                if option and spelling_key(name) == spelling_key(question.name):
                    results.append(choice_result(question.name, option, picture))
                    confidences.append(tag["confidence"])
                    break
        return {"result": results, "score": fmean(confidences or [0])}


def _answerable(text: str, lineup: Lineup) -> Config:
    """The config's questions that a predictor knows by name, about the first one's picture."""
    config, known = read_config(text), set(map(spelling_key, lineup.reported))
    questions = [
        question
        for question in config.questions
        if spelling_key(question.name) in known
        and question.to_name in config.pictures
        and not question.is_rating
    ]
    if not questions:
        names = ", ".join(lineup.reported)
        message = f"No Choices tag about an Image is named like an attribute: {names}."
        raise InputError(message, "bad_request")
    same_picture = [one for one in questions if one.to_name == questions[0].to_name]
    return Config(same_picture, config.pictures, [])


def _version(release: Release) -> str:
    return f"tagbooth {release.lineup.names[0]}"


async def _body(request: Request) -> Any:
    try:
        return json.loads(await request.body())
    except (ValueError, RecursionError):
        raise InputError("The request must hold a JSON object.", "bad_request") from None


def _field(body: Any, name: str, kind: type) -> Any:
    if not (isinstance(body, dict) and isinstance(body.get(name), kind)):
        raise InputError(f"The request lacks '{name}', as Label Studio sends it.", "bad_request")
    return body[name]
