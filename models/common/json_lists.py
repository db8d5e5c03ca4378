"""Streaming the entries of a JSON list, or JSON objects that stand alone or one after another.

ijson is not used because it is slower here, and its memory grows with the square of the nesting.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from models.common.errors import InputError
from models.common.files import MEGABYTE

MAX_ENTRY_BYTES = 16 * MEGABYTE

_CHUNK = 2**18
_START = re.compile(r"\s*(?:\[\s*(\])?|(?=\{))")
_GAP, _END = re.compile(r"\s*"), re.compile(r"\s*([,\]])")
_decode = json.JSONDecoder().raw_decode


def json_entries(path: Path) -> Iterator[Any]:
    number = 1
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_CHUNK)
            if not (start := _START.match(text)):
                raise InputError(f"{path.name} is not a list of tasks in JSON.", "bad_table")
            at, is_over, is_list = start.end(), bool(start[1]), "[" in start[0]
            while not is_over:
                try:
                    entry, end = _decode(text, at + len(_GAP.match(text, at)[0]))  # type: ignore[index]
                    if not (after := (_END if is_list else _GAP).match(text, end)):
                        raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
                except json.JSONDecodeError:  # perhaps only because the entry goes on
                    text, at = text[at:], 0
                    if len(text) > MAX_ENTRY_BYTES or not (more := file.read(_CHUNK + len(text))):
                        raise
                    text += more
                    continue
                yield entry
                at, number = after.end(), number + 1
                while not is_list and at == len(text) and (more := file.read(_CHUNK)):
                    text, at = more.lstrip(), 0
                is_over = after[1] == "]" if is_list else at == len(text)
            if (text[at:] + file.read(_CHUNK)).strip():
                raise InputError(f"{path.name} goes on after its list has ended.", "bad_table")
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text.", "not_utf8") from None
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else "not valid JSON"
        limit = f", or over {MAX_ENTRY_BYTES // MEGABYTE} MB" * (len(text) > MAX_ENTRY_BYTES)
        raise InputError(
            f"{path.name}, entry {number}: it is {cause}{limit}.", "bad_table"
        ) from None
