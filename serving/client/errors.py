"""The exceptions that the client raises."""


class ClientError(Exception):
    """A call failed. The message can be shown to a user, and programs branch on the code."""

    def __init__(self, message: str, code: str = "unavailable") -> None:
        super().__init__(message)
        self.message, self.code = message, code


class InputError(ClientError):
    """The server refused the request, and would refuse it again as things are."""


class ServerUnavailable(ClientError):
    """The server is down, overloaded or failing. The same call may work later."""
