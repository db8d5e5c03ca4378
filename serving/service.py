"""The public service. It reads photos and draws avatars; the inner ones run networks."""

import asyncio
import io
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, TypeVar, cast

import bentoml
from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from models.common.errors import InputError
from models.matching.entries import IMAGE_KINDS, Entry, inline_pictures, match_entry, tags_entry
from models.matching.look import PhotoLook, look_of
from models.matching.options import checked_match_options, one_of
from models.matching.subject import Subject, read_subject
from models.predictor.reading import Reading
from models.releases.publication import published_folder
from models.renderers.registry import DEFAULT_SYSTEM
from models.vision.faces.yunet import load_detector
from serving import docs, inner
from serving.engine.routes import AvatarRoutes
from serving.engine.service import EngineService
from serving.errors import error_response
from serving.forms import Form, read_form
from serving.label_studio import LabelStudioRoutes
from serving.metrics import metrics
from serving.middleware import Guard
from serving.predictor import PredictorService
from serving.releases import Release, Releases
from serving.scoring import Scorer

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

    predictor = inner.depends(PredictorService)
    engine = inner.depends(EngineService)

    def __init__(self) -> None:
        self.routes = ExceptionMiddleware(
            Router(
                [
                    Route("/tags", self.tags, methods=["POST"]),
                    Route("/match", self.match, methods=["POST"]),
                    Route("/systems", self.systems, methods=["GET"]),
                    *AvatarRoutes(self.engine, self._look_of, self._figure_tags).routes,
                    *LabelStudioRoutes(lambda: self._releases.current, self._reading_of).routes,
                    Route("/metrics", metrics),
                    *docs.ROUTES,
                ],
                redirect_slashes=False,
            ),
            handlers={HTTPException: _refusal},
        )
        # Few threads: each may hold a decoded photo.
        self._threads = ThreadPoolExecutor(min(max(2, os.cpu_count() or 1), 8))
        self._releases = Releases(published_folder(), self._load_predictors)
        self._scorer = Scorer(self.predictor)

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
            subject, reading = await self._predict(form, release)
        return _reply(release, tags_entry(form.file_name, subject, reading))

    async def match(self, request: Request) -> Response:
        fields = ("system", "top", "cropped", "tags", "colours", "search", "image")
        async with read_form(request, fields, "photo", 1) as form:
            release = self._releases.current
            matcher = release.matcher(form.text("system", DEFAULT_SYSTEM))
            match_options = checked_match_options(
                release.lineup,
                top=form.number("top", 5),
                search=form.text("search", "expected"),
                tags=form.pairs("tags"),
                colours=form.pairs("colours"),
            )
            image = one_of(IMAGE_KINDS, form.text("image", "svg"), "a kind of image")
            subject, reading = await self._predict(form, release)

        def draw() -> Response:
            result = matcher.match(subject, reading, match_options)
            entry = match_entry(form.file_name, subject, result, inline_pictures(image))
            return _reply(release, entry)

        return await self._in_thread(draw)

    async def _predict(self, form: Form, release: Release) -> tuple[Subject, Reading]:
        return await self._read(form.photo.file, release, cropped=form.flag("cropped"))

    async def _reading_of(self, photo: bytes, release: Release) -> Reading:
        return (await self._read(io.BytesIO(photo), release))[1]

    async def _read(
        self, photo: BinaryIO, release: Release, cropped: bool = False
    ) -> tuple[Subject, Reading]:
        served = release.predictors
        subject = await self._in_thread(
            lambda: read_subject(photo.read(), served.framings, cropped=cropped)
        )
        job = {name: subject.pixels[info.framing] for name, info in served.running.items()}
        return subject, Reading(served.lineup, await self._scorer.scores(job))

    def _figure_tags(self, typed: Mapping[str, str]) -> dict[str, str]:
        return self._releases.current.lineup.in_starter_terms(typed)

    async def _look_of(self, photos: list[bytes], wished: Mapping[str, str]) -> PhotoLook:
        """From those of the photos that show a face. If none does, the last one's error."""
        release = self._releases.current
        outcomes = await asyncio.gather(
            *(self._read(io.BytesIO(photo), release) for photo in photos), return_exceptions=True
        )
        read = [outcome for outcome in outcomes if isinstance(outcome, tuple)]
        for error in reversed(outcomes):
            if isinstance(error, BaseException) and not (read and isinstance(error, InputError)):
                raise error
        return look_of([subject for subject, _ in read], [reading for _, reading in read], wished)

    async def _load_predictors(self, names: list[str]) -> dict[str, str]:
        failed: dict[str, str] = await self.predictor.to_async.load(names)
        return failed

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
        "The routes are POST /match, /tags, /draft, /avatars and /identities, and GET /systems. "
        "/docs lists them all.",
    )
