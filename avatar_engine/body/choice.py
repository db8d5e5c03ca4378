"""Choosing between anny's body and a user's SMPL-X."""

from pathlib import Path

from avatar_engine.body.anny_body import anny_body
from avatar_engine.body.body import Body
from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.manifests import Stored
from models.common.errors import InputError


class BodyChoice(Stored):
    smplx: Path | None = None
    build: float = 0.5
    weight: float = 0.5

    def load(self) -> Body:
        return smplx_body(self.smplx) if self.smplx else anny_body(self.build, self.weight)


def checked_body(smplx: Path | None, build: float, weight: float) -> BodyChoice:
    if not (0 <= build <= 1 and 0 <= weight <= 1):
        raise InputError("The build and the weight must be from 0 to 1.")
    if smplx and (build, weight) != (0.5, 0.5):
        raise InputError("The build and the weight shape anny's body, not SMPL-X's.")
    return BodyChoice(smplx=smplx.resolve() if smplx else None, build=build, weight=weight)
