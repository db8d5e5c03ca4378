"""How a prompt names the person, and what their photos add to it."""

import re
from collections.abc import Mapping

SUBJECT, ANYONE = "a sks person", "a person"
_PLACEHOLDER = re.compile(r"(\ban?\s+)?\[\s*v\s*\](\s+(person|man|woman)\b)?", re.I)
_OF_HAIR = re.compile(
    r"\b(hair\w*|\w*haired|bald|blonde?|brunette|redhead\w*|afro|bangs|fringe|buns?|braid\w*|"
    r"plaits?|ponytails?|pigtails?|dreadlocks|locs|cornrows|mohawk|curls|buzz ?cut|crew ?cut)\b",
    re.I,
)
_LENGTHS = {"neck": "chin-length", "long": "long"}
_GATHERED = {
    "ponytail": " in a ponytail",
    "plait": " in braids",
    "locs": " in locs",
    "bun": " in a bun",
}


def names_a_person(prompt: str) -> bool:
    return bool(_PLACEHOLDER.search(prompt))


def impersonal(prompt: str) -> str:
    return _PLACEHOLDER.sub(ANYONE, prompt)


def speaks_of_hair(prompt: str) -> bool:
    return bool(_OF_HAIR.search(prompt))


def personal_prompt(prompt: str, tags: Mapping[str, str]) -> str:
    """Replaces `[V]` with the person's token. A prompt without it is taken to describe them."""
    if names_a_person(prompt):
        named = _PLACEHOLDER.sub(SUBJECT, prompt)
    else:
        named = f"{SUBJECT} {prompt}".strip()
    return named if speaks_of_hair(prompt) else named + hair_words(tags)


def hair_words(tags: Mapping[str, str]) -> str:
    """Returns words like ` with long wavy brown hair`, or none for covered or unknown hair."""
    if tags.get("headwear", "none") not in ("none", "unknown"):
        return ""
    if tags.get("top_length") == "bald":
        return " with a bald head"
    gathered = _GATHERED.get(tags.get("braid_type", ""), "")
    sides = tags.get("side_length", "unknown")
    length = None if gathered or sides == "unknown" else _LENGTHS.get(sides, "short")
    words = (length, tags.get("top_curl"), tags.get("hair_colour"))
    said = [word for word in words if word and word not in ("unknown", "straight", "dyed")]
    return f" with {' '.join([*said, 'hair'])}{gathered}" if said or gathered else ""
