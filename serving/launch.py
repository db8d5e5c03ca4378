"""Runs each BentoML service in a process of its own, restarts one that dies, and stops them all.

`bentoml serve` would do this with circus, which also opens a control port with no password:
through it, any user of the machine could run commands as us.
"""

import errno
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

import psutil

from models.tags.errors import InputError
from models.tags.publication import home_folder
from serving import worker
from serving.avatars.recipe import server_recipe
from serving.client import Client

HOST = "127.0.0.1"
PUBLIC, INNER = "ModelServer", ("PredictorService", "EngineService")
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


def serve(port: int, announce: Callable[[str], None]) -> None:
    """Until SIGINT or SIGTERM. `announce` gets the URL once the server answers."""
    _listen(port).close()  # so that a taken port is reported before a long download
    server_recipe()  # likewise a wrong setting
    os.environ |= {
        "BENTOML_DO_NOT_TRACK": "true",
        "BENTOML_HOME": str(home_folder() / "bentoml"),
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's idle threads would spin on the predictor's cores
    }
    with _until_signal(), ExitStack() as stack:
        _prepare_models()
        children, addresses = [], {}
        # Inner services read pickles, so only socket files in a private folder may reach them.
        # Where there are none (Windows), BentoML runs them inside the public process.
        if hasattr(socket, "AF_UNIX"):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tagbooth-")))
            for number, name in enumerate(INNER):
                path = folder / str(number)
                inner = stack.enter_context(socket.create_server(str(path), family=socket.AF_UNIX))
                children.append(_Child(worker.run_service, (name, inner, {})))
                addresses[name] = path.as_uri()
        public = stack.enter_context(_listen(port))
        children.append(_Child(worker.run_service, (PUBLIC, public, addresses)))
        for child in children:
            child.start()
            stack.callback(child.stop)  # the public one first, so its last requests are answered
        _await_ready(f"http://{HOST}:{port}", children)
        announce(f"http://{HOST}:{port}")
        _keep_running(children)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port), backlog=2048)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(f"Port {port} {cause}. Choose another.", "port_taken") from None
    # asyncio sets this only on sockets of its own making. Without it, a short reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare_models() -> None:
    # In a process that ends, because a first build loads PyTorch, which serving does without.
    child = _Child(worker.prepare_models)
    child.start()
    try:
        child.process.join()
    finally:
        child.stop()
    if child.process.exitcode:
        raise InputError("The model server could not prepare its models.", "server_failed")


def _await_ready(url: str, children: list[_Child]) -> None:
    with Client(url) as client:
        while not client.ready():
            if wait([child.process.sentinel for child in children], timeout=0.1):
                raise InputError("The model server stopped while starting.", "server_failed")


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
