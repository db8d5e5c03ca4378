"""What the engine's service takes and returns. The public API replies with some of these too."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Look = Literal["stylised", "lifelike"]
Detail = Literal["low", "medium", "high"]
Format = Literal["glb", "vrm", "png"]
View = Literal["face", "body"]


class Appearance(BaseModel):
    """The tags and colours that a figure is built from."""

    tags: dict[str, str] = {}
    colours: dict[str, str] = {}


class Changes(Appearance):
    """What a user asks of a draft. What is left out stays as it is, or as the photos show it."""

    prompt: str = ""
    look: Look | None = None
    detail: Detail | None = None


class NewDraft(Changes):
    format: Format
    build: float | None
    weight: float | None


class Draft(Appearance):
    """A draft's tags, and the colours of the parts that it has."""

    unused: list[str] = Field(description="The words of the last prompt that could not be used.")
    look: Look = Field(description="The look that it got.")
    detail: Detail
    why_stylised: str | None = Field(description="Why it did not get the lifelike look.")


class DraftFile(BaseModel):
    data: bytes
    draft: Draft


class Attribute(BaseModel):
    name: str
    label: str
    options: list[str]


class ColouredPart(BaseModel):
    name: str
    label: str


class Group(BaseModel):
    name: str
    view: View = Field(description="What to look at while changing these.")
    tags: list[Attribute]
    colours: list[ColouredPart]


class Vocabulary(BaseModel):
    groups: list[Group]


class NewJob(Changes):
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
    draft: Draft | None = Field(description="It is null for an edit of a finished avatar.")
    holds_face: bool = Field(description="Whether its files may have a face from photos.")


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
