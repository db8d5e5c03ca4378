from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation


class WhateverIsAccepted(DefaultContentNegotiation):
    """An operation has one kind of reply, such as a picture or a CSV. Errors are always JSON."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
