"""Keeping explicit pictures out: by the prompt's words, and by the model's own safety checker."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PIL import Image

from models.common.errors import InputError

Checker = Callable[[Sequence[Image.Image]], bool]
"""Says whether any of the pictures is unsafe."""

_EXPLICIT = re.compile(
    r"\b(naked|nudity|nudes?(?![\s-]+(?:colou?r|lip|heel|shoe|sandal|pump|tights|make))|nsfw|"
    r"topless|bottomless|undress(?:ed|ing)|unclothed|porn\w*|erotic\w*|sexual\w*|lingerie|"
    r"genital\w*|nipples?|(?:no|without(?: any)?) clothes)\b",
    re.I,
)


def check_prompt_about_a_person(prompt: str) -> None:
    if found := _EXPLICIT.search(prompt):
        message = f"An avatar of a real person is never explicit. Leave out '{found[0]}'."
        raise InputError(message, "unsafe")


def checker_of(pipeline: Any) -> Checker | None:
    """Returns a pipeline's own safety checker, if it has one."""

    def is_unsafe(pictures: Sequence[Image.Image]) -> bool:
        pixels = np.stack([np.asarray(picture.convert("RGB")) for picture in pictures]) / 255
        return any(pipeline.run_safety_checker(pixels, pipeline.device, pipeline.dtype)[1])

    return None if pipeline.safety_checker is None else is_unsafe
