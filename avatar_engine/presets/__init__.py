"""The settings of a run: the YAML presets beside this file, and changes to them.

`load_settings` is the way in. Where a field has an alias, that is its key in presets, manifests and
`--set`.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from models.common.errors import InputError
from models.common.wording import spelling_key, suggest

Fraction = Annotated[float, Field(ge=0, le=1)]
Size = Annotated[int, Field(ge=16, le=2048, multiple_of=8)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
PositiveInt = Annotated[int, Field(ge=1)]


class Tuning(BaseModel):
    """How an identity is fine-tuned. The two counts of face steps are the paper's."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    size: Size = 512
    first_face_steps: PositiveInt = 900
    face_steps: PositiveInt = 500
    body_steps: PositiveInt = 900
    batch: PositiveInt = 1
    learning_rate: float = Field(default=2e-4, gt=0)
    rank: int = Field(default=16, ge=1, le=256)
    text_encoder: bool = False
    """Whether an adapter covers the text encoder as well as the UNet."""
    face_prior_weight: float = Field(default=1, ge=0)
    body_prior_weight: float = Field(default=1, ge=0)
    prior_pictures: Count = 48
    surround_views: Count = 24
    sampling_steps: int = Field(default=25, ge=1, le=1000)
    sampling_guidance: float = Field(default=7.5, ge=0)


class Settings(BaseModel):
    model_config = Tuning.model_config | ConfigDict(serialize_by_alias=True)

    field: Literal["grid", "mlp"]
    render_size: Size
    stages: tuple[tuple[Size, Count], ...] = Field(min_length=1)
    """For each stage, the size that renders are upsampled to, and its number of steps."""
    learning_rate: float = Field(gt=0)
    timestep_floor: Fraction = 0.02
    timestep_ceiling: tuple[Fraction, Fraction]
    """The largest timestep, as a fraction of the schedule, at the first step and at the last."""
    guidance_scale: float = Field(ge=0)
    guidance_rescale: Fraction
    pose_control: float = Field(ge=0)
    normalise_gradient: bool = Field(alias="even_steps")
    """Whether each step's gradient is scaled to unit RMS, whatever the model and the timestep."""
    keep_head: bool = False
    """Whether the result has the draft's head, with its blend shapes, and not the field's."""
    face_probability: Fraction = Field(default=0.25, alias="face_share")
    normal_probability: Fraction = Field(default=0.1, alias="normal_share")
    textureless_probability: Fraction = Field(default=0.1, alias="textureless_share")
    shape_lr_scale: float = Field(default=0.5, ge=0, le=10, alias="shape_pace")
    """The learning rate of the grid's shape, relative to that of its colours."""
    voxel: float = Field(default=0.006, ge=0.003, le=0.05)
    fitting_steps: Count = 3000
    faces: int = Field(default=30_000, ge=1000, le=500_000)
    texture_size: Size = 2048
    texture_steps: Count
    turntable_size: Size = 384
    checkpoint_every: PositiveInt = 250
    preview_every: PositiveInt = 100
    tuning: Tuning = Tuning()

    @model_validator(mode="after")
    def _check_ranges(self) -> "Settings":
        if self.normal_probability + self.textureless_probability > 1:
            raise ValueError("normal_share and textureless_share add up to more than 1")
        if self.timestep_floor > min(self.timestep_ceiling):
            raise ValueError("timestep_floor is above timestep_ceiling")
        return self

    @property
    def steps(self) -> int:
        return sum(steps for _, steps in self.stages)

    def guidance_size(self, step: int) -> int:
        for size, steps in self.stages:
            if (step := step - steps) < 0:
                return size
        return self.stages[-1][0]


def preset_names() -> list[str]:
    return sorted(path.stem for path in Path(__file__).parent.glob("*.yaml"))


def load_settings(
    preset: str = "default", changes: Mapping[str, Any] | None = None, ablation: str | None = None
) -> Settings:
    if (name := spelling_key(preset)) not in preset_names():
        message = f"'{preset[:80]}' is no preset. {suggest(preset, preset_names())}"
        raise InputError(message, "unknown_preset")
    values = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
    names = [one.alias or name for name, one in Settings.model_fields.items() if name != "tuning"]
    names += (f"tuning.{name}" for name in Tuning.model_fields)
    for key, value in (changes or {}).items():
        if key not in names:
            raise InputError(f"'{key[:80]}' is no setting. {suggest(key, names)}")
        group, _, name = key.rpartition(".")
        (values.setdefault(group, {}) if group else values)[name] = value
    try:
        settings = Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        subject = f"The setting {where}" if where else "The settings"
        raise InputError(f"{subject}: {first['msg']}.") from None
    return _ablated(settings, ablation) if ablation else settings


def parse_changes(texts: Iterable[str]) -> dict[str, Any]:
    """Parses `name=value` texts, where the value is YAML, as in `stages=[[512, 1000]]`."""
    changes = {}
    for text in texts:
        name, _, value = text.partition("=")
        try:
            changes[spelling_key(name)] = yaml.safe_load(value[:1000])
        except (yaml.YAMLError, RecursionError):
            raise InputError(f"Write '{text[:80]}' as name=value.") from None
    return changes


def _ablated(settings: Settings, letter: str) -> Settings:
    """Applies one of the ablations of the paper's section 4.4."""
    ablations: dict[str, dict[str, Any]] = {
        "A": {},
        "B": {"normal_probability": 0.0},
        "C": {"stages": ((max(size for size, _ in settings.stages), settings.steps),)},
        "D": {"face_probability": 0.0},
        "E": {"tuning": settings.tuning.model_copy(update={"surround_views": 0})},
    }
    if letter.strip().upper() not in ablations:
        raise InputError(f"'{letter[:80]}' is no ablation. Choose from: {', '.join(ablations)}.")
    return settings.model_copy(update=ablations[letter.strip().upper()])
