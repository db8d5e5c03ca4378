"""What runs in the model server's child processes."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

from models.common.errors import TagboothError
from models.common.logs import SecretlessFormatter

_GRACE_SECONDS = 5
# Longer than clients keep an idle connection: else one could be closed just as it is used.
_KEEP_ALIVE_SECONDS = 75


def prepare_models(predictor: bool) -> None:
    """Download and build what the services will load, showing progress."""
    _follow_parent()
    from models.predictor.runtime import LocalPredictors, open_predictor
    from models.predictor.served import served_predictors
    from models.vision.faces.yunet import load_detector

    try:
        load_detector()
        if not predictor:
            return
        # The public service reports what is wrong with a release, and does without it.
        with suppress(TagboothError, OSError, KeyError, TypeError):
            LocalPredictors(served_predictors())
            return
        open_predictor()
    except (TagboothError, OSError) as error:
        sys.exit(str(error))


def run_service(name: str, listener: socket.socket, addresses: dict[str, str]) -> None:
    """Serve one BentoML service. `addresses` says where those that it depends on listen."""
    _follow_parent()
    import uvicorn
    from bentoml._internal.configuration.containers import BentoMLContainer

    from serving.service import service as public

    BentoMLContainer.remote_runner_mapping.set(addresses)
    service = public.find_dependent_by_name(name)
    config = uvicorn.Config(
        service.to_asgi(is_main=service is public),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    uvicorn.Server(config).run([listener])


def _follow_parent() -> None:
    """Stop when the parent says so, or is killed; and leave Ctrl-C to it."""

    def stop_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    if hasattr(os, "setsid"):
        os.setsid()
    threading.Thread(target=stop_with_parent, daemon=True).start()
    handler = logging.StreamHandler()
    handler.setFormatter(SecretlessFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
