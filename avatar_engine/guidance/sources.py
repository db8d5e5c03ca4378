"""Where a run's diffusion models come from."""

from pathlib import Path

from avatar_engine.manifests import Stored
from models.common.errors import InputError

DEFAULT_MODEL = "stable-diffusion-v1-5/stable-diffusion-v1-5"
DEFAULT_CONTROLNET = "lllyasviel/control_v11p_sd15_openpose"


class Sources(Stored):
    """The models of a run. Each is a name on the hub, a folder or a checkpoint file."""

    model: str = DEFAULT_MODEL
    controlnet: str | None = None
    layout: str | None = None
    """For a checkpoint file, a model that has the same configuration and tokenizer."""

    @property
    def pose_model(self) -> str:
        """The given ControlNet, else the one in the model's own folder, else the default."""
        own = Path(self.model, "controlnet")
        return self.controlnet or (str(own) if own.is_dir() else DEFAULT_CONTROLNET)

    @property
    def licence_note(self) -> str:
        if self.model == DEFAULT_MODEL:
            terms = "Stable Diffusion's licence is CreativeML OpenRAIL-M, whose use restrictions"
        else:
            terms = (
                "Check the model's licence. Stable Diffusion and what is derived from it are "
                "under CreativeML OpenRAIL-M, whose use restrictions"
            )
        return f"{terms} also bind fine-tuned identities, and anyone whom you host it for."


def checked_sources(base: Sources | None = None, **given: str | None) -> Sources:
    """Overrides `base` with the given models. Paths become absolute, so a run resumes anywhere."""
    found = {}
    for key, source in given.items():
        path = Path(source or "").expanduser()
        if source and path.exists():
            found[key] = str(path.resolve())
        elif source and (path.is_absolute() or path.suffix in (".safetensors", ".ckpt")):
            raise InputError(f"The model {path} does not exist.", "bad_model")
        elif source:
            found[key] = source
    return (base or Sources()).model_copy(update=found)
