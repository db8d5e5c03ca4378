"""The public service. It reads photos and draws avatars; the inner ones run networks."""

import asyncio
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import bentoml
import numpy as np
from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from models.matching.entries import IMAGE_KINDS, Entry, inline_pictures, match_entry, tags_entry
from models.matching.look import PhotoLook, look_of
from models.matching.subject import Subject, read_subject
from models.matching.wishes import checked_wishes, one_of
from models.predictor.prediction import Prediction
from models.renderers.registry import DEFAULT_SYSTEM
from models.tags.errors import InputError
from models.tags.publication import published_folder
from models.yunet import load_detector
from serving.avatars.routes import AvatarRoutes
from serving.avatars.service import EngineService
from serving.errors import error_response
from serving.forms import Form, read_form
from serving.guard import Guard
from serving.predictor_service import PredictorService
from serving.releases import Release, Releases

Outcome = TypeVar("Outcome")


async def _routes(scope: Scope, receive: Receive, send: Send) -> None:
    # Not a Starlette object, so BentoML hands it every path and its own pages stay unreachable.
    await bentoml.get_current_service().routes(scope, receive, send)


@bentoml.service(
    http={"host": "127.0.0.1"}, metrics={"enabled": False}, logging={"access": {"enabled": False}}
)
@bentoml.asgi_app(_routes)
class ModelServer:
    """Its routes are Starlette's, because BentoML's own would fetch a URL sent as a file."""

    predictor = bentoml.depends(PredictorService)
    engine = bentoml.depends(EngineService)

    def __init__(self) -> None:
        self.routes = ExceptionMiddleware(
            Router(
                [
                    Route("/tags", self.tags, methods=["POST"]),
                    Route("/match", self.match, methods=["POST"]),
                    Route("/systems", self.systems, methods=["GET"]),
                    *AvatarRoutes(self.engine, self._look_of).routes,
                ],
                redirect_slashes=False,
            ),
            handlers={HTTPException: _refusal},
        )
        # Few threads: each may hold a decoded photo.
        self._threads = ThreadPoolExecutor(min(max(2, os.cpu_count() or 1), 8))
        self._being_scored = 0
        self._releases = Releases(published_folder(), self._load_predictor)

    @bentoml.on_startup
    async def start(self) -> None:
        # BentoML opens its dependencies only after this hook, which needs the predictor.
        if opener := getattr(self.predictor, "__aenter__", None):
            await opener()
        await asyncio.gather(self._releases.refresh(), asyncio.to_thread(load_detector))
        self._follower = asyncio.create_task(self._releases.follow())

    @bentoml.on_shutdown
    def stop(self) -> None:
        self._follower.cancel()

    async def systems(self, _: Request) -> Response:
        return JSONResponse(self._releases.current.list_systems())

    async def tags(self, request: Request) -> Response:
        async with read_form(request, ("cropped",), "photo", 1) as form:
            release = self._releases.current
            subject, prediction = await self._predict(form, release)
        return _reply(release, tags_entry(form.file_name, release.name, subject, prediction))

    async def match(self, request: Request) -> Response:
        fields = ("system", "top", "cropped", "tags", "colours", "search", "image")
        async with read_form(request, fields, "photo", 1) as form:
            release = self._releases.current
            matcher = release.matcher(form.text("system", DEFAULT_SYSTEM))
            wishes = checked_wishes(
                release.info.schema,
                top=form.number("top", 5),
                search=form.text("search", "expected"),
                tags=form.pairs("tags"),
                colours=form.pairs("colours"),
            )
            image = one_of(IMAGE_KINDS, form.text("image", "svg"), "a kind of image")
            subject, prediction = await self._predict(form, release)

        def draw() -> Response:
            result = matcher.match(subject, prediction, wishes)
            pictures = inline_pictures(image)
            entry = match_entry(form.file_name, release.name, subject, result, pictures)
            return _reply(release, entry)

        return await self._in_thread(draw)

    async def _predict(self, form: Form, release: Release) -> tuple[Subject, Prediction]:
        info, cropped = release.info, form.flag("cropped")
        subject = await self._in_thread(
            lambda: read_subject(form.photo.file.read(), info.framing, cropped=cropped)
        )
        job, inner = (str(info.folder), subject.pixels), self.predictor.to_async
        self._being_scored += 1
        try:
            is_alone = self._being_scored == 1
            scores = await inner.scores_now(job) if is_alone else (await inner.scores([job]))[0]
        finally:
            self._being_scored -= 1
        return subject, Prediction(info.schema, scores[None])

    async def _look_of(self, photos: list[bytes], wished: Mapping[str, str]) -> PhotoLook:
        """From those of the photos that show a face. If none does, the last one's error."""
        info, subjects = self._releases.current.info, []
        for number, photo in enumerate(photos, 1):
            try:
                subjects.append(await self._in_thread(partial(read_subject, photo, info.framing)))
            except InputError:
                if number == len(photos) and not subjects:
                    raise
        jobs = [[(str(info.folder), subject.pixels)] for subject in subjects]
        scores = await asyncio.gather(*map(self.predictor.to_async.scores, jobs))
        return look_of(subjects, Prediction(info.schema, np.concatenate(scores)), wished)

    async def _load_predictor(self, folder: Path) -> None:
        if error := await self.predictor.to_async.load(str(folder)):
            raise InputError(error["message"], error["code"])

    async def _in_thread(self, work: Callable[[], Outcome]) -> Outcome:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


# The decorator has made the class a Service, which type checkers do not see.
service = cast("bentoml.Service[object]", ModelServer)
service.add_asgi_middleware(Guard)


def _reply(release: Release, entry: Entry) -> Response:
    return JSONResponse(entry | {"notes": [*release.notes, *entry["notes"]]})


async def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 400:
        return error_response("bad_request", f"The form cannot be read. {error.detail}")
    code = "wrong_method" if error.status_code == 405 else "not_found"
    return error_response(
        code,
        "The routes are POST /match, /tags, /draft, /avatars and /identities, and GET /systems.",
    )
