"""What the engine's service takes and returns. The public API replies with some of these too."""

from typing import Any, Literal

from pydantic import BaseModel, Field


class Appearance(BaseModel):
    """The tags and colours that a figure is built from."""

    tags: dict[str, str] = {}
    colours: dict[str, str] = {}


class NewJob(Appearance):
    prompt: str
    identity: str
    edit: str
    draft_only: bool
    seed: int


class Job(BaseModel):
    id: str
    state: Literal["waiting", "running", "done", "cancelled", "failed", "draft"]
    stage: str
    done: int
    total: int
    error: str | None
    ahead: int = Field(description="How many jobs come first.")
    prompt: str
    identity: str | None
    from_photos: Appearance | None = Field(description="It is empty if no photo showed a face.")
    previews: list[str]


class Animation(BaseModel):
    glb: bytes
    unmapped_joints: list[str] = []
    notes: list[str] = []


class Sorting(BaseModel):
    """Photos that are sorted and not yet stored. `copies` and `in_use` go by content hash."""

    photos: list[dict[str, Any]]
    copies: dict[str, bytes]
    in_use: list[str]


class IdentityPhoto(BaseModel):
    name: str
    role: Literal["face", "body", "skip"]
    reason: str
    is_picture: bool


class Identity(BaseModel):
    id: str
    state: Literal["new", "tuning", "trained"]
    lacks: str | None = Field(description="Why the photos are too few to fine-tune on.")
    tags: dict[str, str]
    photos: list[IdentityPhoto]


class Deleted(BaseModel):
    id: str
    state: Literal["deleted"]
