"""A photo's tags, its nearest 2D avatars, and the rendering systems that draw them."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import APIRouter, UploadFile
from pydantic import BaseModel, Field

from models.matching.entries import IMAGE_KINDS, Entry, inline_pictures, match_entry, tags_entry
from models.matching.options import MAX_TOP, SEARCHES, checked_match_options, one_of
from models.renderers.registry import DEFAULT_SYSTEM
from models.renderers.system import Credit
from serving.api.dependencies import InferenceDep
from serving.api.forms import MULTIPART, Colours, Form, FormRoute, Tags
from serving.releases import Release

router = APIRouter(tags=["2D"], route_class=FormRoute)


class TagsForm(Form):
    photo: UploadFile
    cropped: bool = Field(False, description="Skips face finding.")


class MatchForm(TagsForm):
    system: str = DEFAULT_SYSTEM
    top: int = Field(5, ge=1, le=MAX_TOP)
    tags: Tags
    colours: Colours
    # These are not Literals, because any letter case is accepted.
    search: str = Field("expected", json_schema_extra={"enum": list(SEARCHES)})
    image: str = Field("svg", json_schema_extra={"enum": list(IMAGE_KINDS)})


class Tag(BaseModel):
    value: str = Field(description="An option, or `unknown`.")
    confidence: float
    was: list[str] = Field([], description="What earlier releases called it, if not the same.")


class Skin(BaseModel):
    confidence: float = Field(description="How likely `colours.skin` is right to within one tone.")
    neighbours: list[str] = Field(description="The next lighter and darker colours, to offer.")


class TagsEntry(BaseModel):
    file: str
    tags: dict[str, Tag]
    colours: dict[str, str] = Field(
        description="`#rrggbb` for `skin`, `hair`, `eyes`, `top` and `headwear`."
    )
    unseen_colours: list[str] = Field(
        description="The parts that the photo does not show clearly. They have a plain colour."
    )
    skin: Skin
    faces: int | None = Field(description="How many were found.")
    predictor: str = Field(description="The latest release, or `starter`.")
    predictors: dict[str, list[str]] = Field(description="The attributes that each one answered.")
    notes: list[str]


class Match(BaseModel):
    asset: str
    distance: float
    image: str | None = Field(description="A data URI.")
    prompt: str = Field("", description="Only from a system of prompts.")
    not_drawn: list[str]


class MatchEntry(TagsEntry):
    system: str
    credit: Credit
    matches: list[Match] = Field(description="The nearest comes first.")


@dataclass(frozen=True, kw_only=True)
class System(Credit):
    name: str
    assets: Annotated[int, Field(description="How many are tagged.")]


@router.post("/match", response_model=MatchEntry, response_model_exclude_unset=True)
async def match_photo(form: Annotated[MatchForm, MULTIPART], inference: InferenceDep) -> Entry:
    """Finds a rendering system's nearest avatars for a photo."""
    release = inference.releases.current
    matcher = release.matcher(form.system)
    options = checked_match_options(
        release.chain, top=form.top, search=form.search, tags=form.tags, colours=form.colours
    )
    pictures = inline_pictures(one_of(IMAGE_KINDS, form.image, "a kind of image"))
    prepared, combined = await inference.predict(form.photo.file, release, form.cropped)

    def search_and_draw() -> Entry:
        result = matcher.match(prepared, combined, options)
        return match_entry(form.photo.filename or "", prepared, result, pictures)

    return _with_notes(release, await inference.in_thread(search_and_draw))


@router.post("/tags", response_model=TagsEntry, response_model_exclude_unset=True)
async def tag_photo(form: Annotated[TagsForm, MULTIPART], inference: InferenceDep) -> Entry:
    """Predicts a photo's tags."""
    release = inference.releases.current
    prepared, combined = await inference.predict(form.photo.file, release, form.cropped)
    return _with_notes(release, tags_entry(form.photo.filename or "", prepared, combined))


@router.get("/systems")
async def list_systems(inference: InferenceDep) -> list[System]:
    """Lists the rendering systems, with their credits."""
    systems = (known.matcher.system for known in inference.releases.current.systems.values())
    return [
        System(name=one.name, assets=int(one.catalogue.tagged.sum()), **asdict(one.credit))
        for one in systems
    ]


def _with_notes(release: Release, entry: Entry) -> Entry:
    return entry | {"notes": [*release.notes, *entry["notes"]]}
