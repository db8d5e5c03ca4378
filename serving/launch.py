"""Runs each BentoML service in a process of its own, restarts one that dies, and stops them all.

`bentoml serve` would do this with circus, which also opens a control port with no password:
through it, any user of the machine could run commands as us.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import httpx
import psutil

from models.common.bucket import configured_bucket
from models.common.errors import InputError, TagboothError
from models.common.files import home_folder
from models.common.ports import listen
from models.common.wording import suggest
from serving import worker
from serving.client import Client
from serving.engine.config import engine_config
from serving.inner import inner_key

PUBLIC = "ModelServer"
INNER = {"predictor": "PredictorService", "engine": "EngineService"}
_STOP_SECONDS = 8

log = logging.getLogger(__name__)
_processes = multiprocessing.get_context("spawn")


@dataclass
class _Child:
    target: Callable[..., None]
    arguments: tuple[object, ...] = ()
    process: BaseProcess = field(init=False)

    def start(self) -> None:
        self.process = _processes.Process(target=self.target, args=self.arguments)
        # The child inherits this, so that Ctrl-C cannot break into its imports with a traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        self.process.start()
        signal.signal(signal.SIGINT, handler)

    def stop(self) -> None:
        if not self.process.is_alive():
            return
        builders = psutil.Process(self.process.pid).children(recursive=True)
        self.process.terminate()
        for builder in builders:
            with suppress(psutil.NoSuchProcess):
                builder.kill()
        self.process.join(_STOP_SECONDS)
        self.process.kill()


def serve(host: str, port: int, announce: Callable[[str], None], only: str | None = None) -> None:
    """Until SIGINT or SIGTERM. `announce` gets the URL once the server answers.

    `only` runs one inner service alone. Else this runs the public one, and each inner one whose
    address is not set.
    """
    if only and only not in INNER:
        raise InputError(f"There is no service '{only}'. {suggest(only, INNER)}")
    apart = {name: os.environ.get(f"TAGBOOTH_{name.upper()}_URL", "") for name in INNER}
    if only or any(apart.values()):
        inner_key()
    listen(host, port).close()  # so that a taken port is reported before a long download
    engine_config()  # likewise a wrong setting
    configured_bucket()
    os.environ |= {
        "BENTOML_DO_NOT_TRACK": "true",
        "BENTOML_HOME": str(home_folder() / "bentoml"),
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would spin on the predictor's cores
    }
    with _until_signal(), ExitStack() as stack:
        _prepare_models(predictor=only == "predictor" if only else not apart["predictor"])
        addresses = {INNER[name]: url for name, url in apart.items() if url and not only}
        children = [] if only else _inner_children(addresses, stack)
        listener = stack.enter_context(listen(host, port))
        outermost = INNER[only] if only else PUBLIC
        children.append(_Child(worker.run_service, (outermost, listener, addresses)))
        for child in children:
            child.start()
            stack.callback(child.stop)  # the public one first, so its last requests are answered
        near = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        _await_ready(str(httpx.URL(scheme="http", host=near, port=port)), children)
        announce(str(httpx.URL(scheme="http", host=host, port=port)))
        _keep_running(children)


def _inner_children(addresses: dict[str, str], stack: ExitStack) -> list[_Child]:
    """For the inner services that have no address yet, which they get here.

    They listen on socket files in a private folder. Where there are none (Windows), BentoML runs
    them inside the public process.
    """
    if not hasattr(socket, "AF_UNIX"):
        return []
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tagbooth-")))
    children = []
    for number, name in enumerate(INNER.values()):
        if name not in addresses:
            path = folder / str(number)
            inner = stack.enter_context(socket.create_server(str(path), family=socket.AF_UNIX))
            children.append(_Child(worker.run_service, (name, inner, {})))
            addresses[name] = path.as_uri()
    return children


def _prepare_models(predictor: bool) -> None:
    # In a process that ends, because a first build loads PyTorch, which serving does without.
    child = _Child(worker.prepare_models, (predictor,))
    child.start()
    try:
        child.process.join()
    finally:
        child.stop()
    if child.process.exitcode:
        raise TagboothError("The model server could not prepare its models.", "server_failed")


def _await_ready(url: str, children: list[_Child]) -> None:
    with Client(url) as client:
        while not client.ready():
            if wait([child.process.sentinel for child in children], timeout=0.1):
                raise TagboothError("The model server stopped while starting.", "server_failed")


def _keep_running(children: list[_Child]) -> None:
    while True:
        ended = wait([child.process.sentinel for child in children])
        for child in children:
            if child.process.sentinel in ended:
                child.process.join()
                log.warning(
                    "%s stopped with status %s.", child.arguments[0], child.process.exitcode
                )
                # The sockets stay open here, so requests wait for the new process.
                child.start()


@contextmanager
def _until_signal() -> Iterator[None]:
    def stop(*_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clean-up short
        sys.exit(0)

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
