"""A log format that holds no secret."""

import logging
import os
import re
from urllib.parse import unquote

HIDDEN = "[hidden]"
_SECRET_VARIABLES = (
    "TAGBOOTH_SECRET_KEY",
    "TAGBOOTH_LABEL_STUDIO_TOKEN",
    "TAGBOOTH_INNER_KEY",
    "AWS_SECRET_ACCESS_KEY",
)
_URL_VARIABLES = ("TAGBOOTH_DATABASE_URL", "TAGBOOTH_STORAGE_URL")
_PASSWORD_IN_URL = re.compile(r"\w+://[^:/@]*:(.+)@")
# Tokens, and the addresses that let their holder in.
_SHAPES = re.compile(r"(\btb_|Bearer |/join/|/crowd/|\?pass=|/label-studio/pictures/)[^\s'\"]{16,}")


class SecretlessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(name)s: %(message)s")
        found = (_PASSWORD_IN_URL.match(os.environ.get(name, "")) for name in _URL_VARIABLES)
        passwords = [match[1] for match in found if match]
        values = [*map(os.environ.get, _SECRET_VARIABLES), *passwords, *map(unquote, passwords)]
        self._secrets = sorted(filter(None, values), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = _SHAPES.sub(rf"\1{HIDDEN}", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text
