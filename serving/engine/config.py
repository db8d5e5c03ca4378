"""Which model and preset the server distils with. The operator chooses, not a client."""

import os
import shlex
from dataclasses import dataclass

from avatar_engine.guidance.sources import Sources, checked_sources
from avatar_engine.presets import Settings, load_settings, parse_changes


@dataclass(frozen=True)
class EngineConfig:
    sources: Sources
    settings: Settings
    allows_cpu: bool
    """Jobs run without a GPU only if the operator has named a model."""


def engine_config() -> EngineConfig:
    def variable(name: str) -> str:
        return os.environ.get(f"TAGBOOTH_AVATAR_{name.upper()}", "")

    changes = parse_changes(shlex.split(variable("settings")))
    return EngineConfig(
        checked_sources(None, **{name: variable(name) for name in Sources.model_fields}),
        load_settings(variable("preset") or "default", changes),
        bool(variable("model")),
    )
