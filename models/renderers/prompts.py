"""Text-to-image systems such as NovelAI, where an asset is a prompt."""

from dataclasses import replace
from functools import cache

import yaml

from models.common.files import FIXTURES
from models.renderers.pictures import PictureSystem
from models.renderers.system import Avatar, Look


class PromptSystem(PictureSystem):
    """An asset's picture, if it has one, is a sample of what its prompt draws."""

    def avatar(self, asset: str, look: Look) -> Avatar:
        sample = super().avatar(asset, look)
        prompt = self._assets[asset].prompt
        if not prompt:
            return sample
        words = {part: _words().get(part, {}).get(value) for part, value in look.parts().items()}
        return replace(
            sample,
            prompt=", ".join(filter(None, [prompt.rstrip(", "), *words.values()])),
            not_drawn=tuple(part for part, phrase in words.items() if not phrase),
        )


@cache
def _words() -> dict[str, dict[str, str]]:
    path = FIXTURES / "systems" / "prompt-words.yaml"
    words: dict[str, dict[str, str]] = yaml.safe_load(path.read_bytes())
    return words
