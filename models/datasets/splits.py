"""Which side of a dataset a photo is on. Only its own bytes and the seed have a say."""

import hashlib
import re

TRAIN, VALIDATION, TEST = SPLITS = ("train", "validation", "test")
DEFAULT_SEED = 0
TRAIN_SHARE, TEST_SHARE = 0.8, 0.1

_NAMED_BY_HASH = re.compile(r"(?:.*/)?([0-9a-f]{64})\.\w+")


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def hash_in_name(file: str) -> str:
    """A dataset's file has lost its metadata, and is named by the hash of its original."""
    named = _NAMED_BY_HASH.fullmatch(file)
    return named[1] if named else ""


def lottery_number(sha256: str, salt: object) -> float:
    """A number in [0, 1) that is fixed for a photo and a salt, and unrelated between salts."""
    return int(content_hash(f"{salt}:{sha256}".encode())[:12], 16) / 16**12


def split_of(sha256: str, seed: int = DEFAULT_SEED) -> str:
    number = lottery_number(sha256, seed)
    return TRAIN if number < TRAIN_SHARE else VALIDATION if number < 1 - TEST_SHARE else TEST
