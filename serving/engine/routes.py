"""The public routes of 3D avatars. Each reads a form and makes one call to the inner service."""

import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from models.common.avatar_limits import MOST_PHOTOS
from models.common.errors import InputError, TagboothError
from models.matching.look import PhotoLook
from models.releases.publication import token_hash
from serving.client import GLB, media_type_of
from serving.forms import Form, read_form

LookOf = Callable[[list[bytes], Mapping[str, str]], Awaitable[PhotoLook]]
"""From one person's photos and the wished tags."""
FigureTags = Callable[[Mapping[str, str]], dict[str, str]]
"""Puts tags of any served schema into the terms that a figure is built from."""


class AvatarRoutes:
    def __init__(self, engine: Any, look_of: LookOf, figure_tags: FigureTags) -> None:
        self._engine, self._look_of, self._figure_tags = engine, look_of, figure_tags
        avatar, identity = "/avatars/{name}", "/identities/{name}"
        self.routes = [
            Route("/draft", self.draft, methods=["POST"]),
            Route("/avatars", self.submit, methods=["POST"]),
            Route(avatar, self._plain("jobs.read_job"), methods=["GET"]),
            Route(avatar, self._plain("jobs.delete_job"), methods=["DELETE"]),
            Route(f"{avatar}/cancel", self._plain("jobs.cancel_job"), methods=["POST"]),
            Route(f"{avatar}/resume", self._plain("jobs.resume_job"), methods=["POST"]),
            Route(f"{avatar}/animate", self.animate, methods=["POST"]),
            Route(avatar + "/{file}", self.file, methods=["GET"]),
            Route("/identities", self.add_identity, methods=["POST"]),
            Route(identity, self._plain("identities.read_identity"), methods=["GET"]),
            Route(identity, self.sort_identity, methods=["PATCH"]),
            Route(identity, self._plain("identities.delete_identity"), methods=["DELETE"]),
            Route(identity + "/photos/{number:int}", self.photo, methods=["GET"]),
        ]

    async def draft(self, request: Request) -> Response:
        async with read_form(request, ("tags", "colours", "build", "weight"), "photo", 1) as form:
            tags, colours = self._figure_tags(form.pairs("tags")), form.pairs("colours")
            shape = {name: form.fraction(name, 0.5) for name in ("build", "weight")}
            if photos := [data for _, data in await form.files("photo")]:
                look = await self._look_of(photos, tags)
                tags, colours = look.tags, look.colours | colours
        return Response(
            await self._call("files.draft_glb", tags=tags, colours=colours, **shape), media_type=GLB
        )

    async def submit(self, request: Request) -> Response:
        fields, owner = (
            ("prompt", "identity", "edit", "draft_only", "tags", "colours", "seed"),
            _owner(request),
        )
        async with read_form(request, fields, "photo", MOST_PHOTOS) as form:
            asked: dict[str, Any] = {name: form.text(name, "") for name in fields[:3]}
            asked |= {
                "tags": self._figure_tags(form.pairs("tags")),
                "colours": form.pairs("colours"),
            }
            asked |= {"draft_only": form.flag("draft_only"), "seed": form.number("seed", 0) % 2**32}
            if is_new := bool(form.uploads("photo")):
                if asked["identity"]:
                    raise InputError("Give either photos or an identity.", "bad_request")
                asked["identity"] = (await self._new_identity(owner, form))["id"]
        try:
            return JSONResponse(await self._call("jobs.submit_job", owner=owner, **asked), 202)
        except TagboothError:
            if is_new:  # the client never learns its id, and so could never delete the photos
                await self._call("identities.delete_identity", owner=owner, name=asked["identity"])
            raise

    async def file(self, request: Request) -> Response:
        data = await self._about(request, "files.job_file")
        file = request.path_params["file"]
        return Response(data, media_type=media_type_of(file))

    async def animate(self, request: Request) -> Response:
        async with read_form(request, ("motion",), "motion", 1) as form:
            files = await form.files("motion")
            motion, bvh = files[0] if files else (form.text("motion", ""), None)
        glb, unmapped = await self._about(request, "files.animated", motion=motion, bvh=bvh)
        names = json.dumps([name[:40] for name in unmapped[:100]])
        return Response(glb, headers={"Unmapped-Joints": names}, media_type=GLB)

    async def add_identity(self, request: Request) -> Response:
        async with read_form(request, (), "photo", MOST_PHOTOS) as form:
            return JSONResponse(await self._new_identity(_owner(request), form), 201)

    async def sort_identity(self, request: Request) -> Response:
        async with read_form(request, ("sort",)) as form:
            roles = form.pairs("sort")
        used = await self._about(request, "identities.photos_in_use", roles=roles)
        facts = {"roles": roles, "seen": list(used), **await self._person_in(used)}
        return JSONResponse(await self._about(request, "identities.sort_identity", **facts))

    async def photo(self, request: Request) -> Response:
        return Response(
            await self._about(request, "identities.identity_photo"), media_type="image/jpeg"
        )

    async def _new_identity(self, owner: str, form: Form) -> dict[str, Any]:
        if not (photos := await form.files("photo")):
            raise InputError("Upload the photos as files in the field 'photo'.", "bad_request")
        sorting, copies, used = await self._call("identities.sorted_photos", photos=photos)
        facts = {"sorting": sorting, "copies": copies, **await self._person_in(used)}
        identity: dict[str, Any] = await self._call(
            "identities.create_identity", owner=owner, **facts
        )
        return identity

    async def _person_in(self, photos: Mapping[str, bytes]) -> dict[str, dict[str, str]]:
        """The tags and colours that the photos show: none, if they show no face."""
        look = PhotoLook({}, {}, ())
        with suppress(InputError):
            if photos:
                look = await self._look_of(list(photos.values()), {})
        return {"tags": look.tags, "colours": look.colours}

    def _plain(self, action: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(await self._about(request, action))

        return endpoint

    async def _about(self, request: Request, action: str, **more: Any) -> Any:
        return await self._call(action, owner=_owner(request), **request.path_params, **more)

    async def _call(self, action: str, **arguments: Any) -> Any:
        result, error = await self._engine.to_async.perform(action, arguments)
        if error:
            raise TagboothError(error["message"], error["code"])
        return result


def _owner(request: Request) -> str:
    return token_hash(request.headers["authorization"].split(maxsplit=1)[1].strip())
