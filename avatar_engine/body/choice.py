"""What a user says of the body, apart from its tags."""

from pathlib import Path

from avatar_engine.manifests import Stored
from models.common.errors import InputError

_SMPLX_LACKS = (
    "SMPL-X gives the shape below the neck. It has no ages, builds or heights, so those tags leave "
    "its shape alone, and no ARKit shapes, teeth or tongue, so the head and hands are anny's."
)


class BodyChoice(Stored):
    smplx: Path | None = None
    build: float | None = None
    """From masculine (0) to feminine (1). Without it, the body follows the tags."""
    weight: float | None = None
    """From thin (0) to heavy (1). Without it, the body follows the tags."""

    @property
    def notes(self) -> list[str]:
        """What the user should know of this body."""
        return [_SMPLX_LACKS] if self.smplx else []


def checked_body(smplx: Path | None, build: float | None, weight: float | None) -> BodyChoice:
    given = {number for number in (build, weight) if number is not None}
    if not all(0 <= number <= 1 for number in given):
        raise InputError("The build and the weight must be from 0 to 1.")
    if smplx and given - {0.5}:
        raise InputError("The build and the weight shape anny's body, not SMPL-X's.")
    return BodyChoice(smplx=smplx.resolve() if smplx else None, build=build, weight=weight)
