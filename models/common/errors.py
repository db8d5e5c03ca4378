"""The exceptions that mean "the input is wrong" or "try later", and not "the program is wrong"."""

from importlib.util import find_spec


class InputError(Exception):
    """Bad input. The message is shown to the user as it is; programs branch on the code."""

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(message, code)
        self.message = message
        self.code = code

    def __str__(self) -> str:
        return self.message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


class ServerUnavailable(Exception):
    """Another server is down, overloaded or failing. The same call may work later."""


def require_extra(module: str, extra: str, needed_by: str) -> None:
    if find_spec(module) is None:
        message = f'{needed_by} needs an extra. In a checkout, run: pip install ".[{extra}]"'
        raise InputError(message, "missing_extra")
