"""How a prompt names the person, and what their photos add to it."""

import re
from collections.abc import Mapping

from avatar_engine.figure.style import checked_style
from avatar_engine.words import check_length, read_prompt
from models.common.errors import InputError

SUBJECT, ANYONE = "a sks person", "a person"
_PLACEHOLDER = re.compile(r"(\ban?\s+)?\[\s*v\s*\](\s+(person|man|woman)\b)?", re.I)
_WITH_HAIR = re.compile(r"\bwith (?=(\w+ ){1,2}hair\b)", re.I)
_CUT = {"top_length", "side_length", "braid_type"}
_LENGTHS = {"neck": "chin-length", "long": "long"}
_GATHERED = {
    "ponytail": " in a ponytail",
    "plait": " in braids",
    "locs": " in locs",
    "bun": " in a bun",
}


def check_prompt(prompt: str, *, has_person: bool) -> None:
    check_length(prompt)
    if _PLACEHOLDER.search(prompt) and not has_person:
        raise InputError("[V] stands for the person in the photos, and no photos were given.")


def impersonal(prompt: str) -> str:
    return _PLACEHOLDER.sub(ANYONE, prompt)


def personal_prompt(prompt: str, tags: Mapping[str, str]) -> str:
    """Replaces `[V]` with the person's token, and adds what the prompt leaves unsaid of their hair.

    A prompt without `[V]` is taken to describe the person.
    """
    if _PLACEHOLDER.search(prompt):
        named = _PLACEHOLDER.sub(SUBJECT, prompt)
    else:
        named = f"{SUBJECT} {prompt}".strip()
    said = read_prompt(prompt, checked_style(tags))
    changed = {*said.tags, *(["hair_colour"] if "hair" in said.colours else [])}
    if changed & _CUT:
        changed |= _CUT
    kept = {name: option for name, option in tags.items() if name not in changed}
    if said.tags.get("top_length") == "bald" or not (hair := _hair_words(kept)):
        return named
    # One phrase, as in the fine-tuning's captions, disturbs the rest of the person least.
    if not changed & _CUT and hair.endswith(" hair") and (found := _WITH_HAIR.search(named)):
        return f"{named[: found.end()]}{hair.removesuffix('hair')}{named[found.end() :]}"
    return (
        f"{named}, {hair}"
        if changed & {*_CUT, "top_curl", "hair_colour"}
        else f"{named} with {hair}"
    )


def _hair_words(tags: Mapping[str, str]) -> str:
    """Returns words like `long wavy brown hair`, or none for covered or unknown hair."""
    if tags.get("headwear", "none") not in ("none", "unknown"):
        return ""
    if tags.get("top_length") == "bald":
        return "a bald head"
    gathered = _GATHERED.get(tags.get("braid_type", ""), "")
    sides = tags.get("side_length", "unknown")
    length = None if gathered or sides == "unknown" else _LENGTHS.get(sides, "short")
    words = (length, tags.get("top_curl"), tags.get("hair_colour"))
    said = [word for word in words if word and word not in ("unknown", "straight", "dyed")]
    return f"{' '.join([*said, 'hair'])}{gathered}" if said or gathered else ""
