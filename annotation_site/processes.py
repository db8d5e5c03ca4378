"""The site, its workers and the model server as child processes, which stop together."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

import psutil
from filelock import FileLock, Timeout

from annotation_site.config.project import open_project
from annotation_site.tethered import kill_family
from models.tags.errors import InputError
from models.tags.publication import home_folder
from serving.client import Client

HOST = "127.0.0.1"
MODEL_SERVER = "model server"
QUEUES = ("default", "training")
"""A worker each, so that training holds up no import."""
_STOP_SECONDS = 20
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stack:
    """Entering opens the project. A stop signal leaves the block, which ends every child."""

    def __init__(self, port: int, model_port: int, tell: Callable[[str], None]) -> None:
        self.site_url, self.model_url = f"http://{HOST}:{port}", f"http://{HOST}:{model_port}"
        self.home = home_folder()
        self._port, self._model_port, self._tell = port, model_port, tell
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                cleanup.enter_context(FileLock(self.home / "up.lock", timeout=0))
            except Timeout:
                raise InputError(f"tagbooth is already running on {self.home}.") from None
            _check_free({"--port": self._port, "--model-port": self._model_port})
            for number in _STOP_SIGNALS:
                cleanup.callback(signal.signal, number, signal.signal(number, _leave))
            open_project()
            cleanup.callback(self._stop)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self) -> bool:
        """Wait until everything answers. False if the model server did not come up."""
        from annotation_site.jobs.services import resume_interrupted_jobs
        from annotation_site.publishing import publish

        publish()
        resume_interrupted_jobs()
        self._spawn(MODEL_SERVER, "tagbooth", "serve", "--port", self._model_port)
        self._spawn("site", "annotation_site.config.server", self._port)
        for queue in QUEUES:
            self._spawn(f"{queue} worker", "django", "db_worker", "--queue-name", queue, "-v", 0)
        with Client(self.model_url) as client:
            while not _answers(self._port) or (
                MODEL_SERVER in self._children and not client.ready()
            ):
                self._check_children()
        return MODEL_SERVER in self._children

    def watch(self) -> None:
        while True:
            self._check_children()

    def _spawn(self, name: str, module: str, *arguments: object) -> None:
        self._children[name] = subprocess.Popen(
            # -P keeps a `models` folder in the current directory from shadowing ours.
            [sys.executable, "-P", "-m", "annotation_site.tethered", module, *map(str, arguments)],
            env=os.environ
            | {"TAGBOOTH_MODEL_URL": self.model_url, "TAGBOOTH_HOME": str(self.home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # Ctrl-C is for this process alone, which then stops the others in good order.
            start_new_session=True,
        )

    def _check_children(self) -> None:
        time.sleep(0.2)
        for name, child in list(self._children.items()):
            if child.poll() is None:
                continue
            if name != MODEL_SERVER:
                raise InputError(f"The {name} stopped with status {child.returncode}.")
            del self._children[name]
            self._tell("The model server stopped. Tagging goes on; start again to bring it back.")

    def _stop(self) -> None:
        """Workers are killed outright, since a job picks up again on the next start."""
        _ignore_stop_signals()
        for name, child in reversed(self._children.items()):
            if name == MODEL_SERVER:
                child.terminate()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_STOP_SECONDS)
            if child.poll() is None:
                kill_family(psutil.Process(child.pid))
            child.wait()


def _leave(*_: object) -> None:
    _ignore_stop_signals()
    sys.exit(0)


def _ignore_stop_signals() -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _check_free(ports: dict[str, int]) -> None:
    with ExitStack() as held:
        for option, port in ports.items():
            try:
                held.enter_context(socket.create_server((HOST, port)))
            except OSError:
                message = f"Port {port} is in use or not allowed. Choose another with {option}."
                raise InputError(message, "port_taken") from None


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
