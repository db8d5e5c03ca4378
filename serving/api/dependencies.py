"""What FastAPI gives a route that asks for it. Each is async, which spares it a thread."""

from typing import Annotated, cast

import bentoml
from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from models.releases.publication import token_hash
from serving.engine.service import EngineService
from serving.inference import Inference

bearer = HTTPBearer(scheme_name="token", auto_error=False)
"""Describes and reads the token, which TokenMiddleware has checked already."""


async def _inference() -> Inference:
    return cast(Inference, bentoml.get_current_service().inference)


async def _engine() -> EngineService:
    return cast(EngineService, bentoml.get_current_service().engine)


async def _owner(token: Annotated[HTTPAuthorizationCredentials, Depends(bearer)]) -> str:
    return token_hash(token.credentials.strip())


InferenceDep = Annotated[Inference, Depends(_inference)]
EngineDep = Annotated[EngineService, Depends(_engine)]
OwnerDep = Annotated[str, Depends(_owner)]
