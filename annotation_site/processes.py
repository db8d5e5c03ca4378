"""The site, its workers and the model server as child processes, which stop together.

One that dies is started again, after a pause that grows while it keeps dying.
"""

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
from annotation_site.config.worker import QUEUES
from annotation_site.tethered import TETHERED, kill_family
from models.common.errors import InputError
from models.common.files import home_folder
from models.common.ports import listen
from serving.client import Client

HOST = "127.0.0.1"
MODEL_SERVER = "model server"
_STOP_SECONDS = 20
_LONGEST_PAUSE = 60
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def lean_environment() -> dict[str, str]:
    """Left alone, glibc gives each thread a heap of its own, which never shrinks."""
    return {"MALLOC_ARENA_MAX": "2"} | dict(os.environ)


class Stack:
    """Entering opens the project. A stop signal leaves the block, which ends every child."""

    def __init__(self, port: int, model_port: int, tell: Callable[[str], None]) -> None:
        self.site_url, self.model_url = f"http://{HOST}:{port}", f"http://{HOST}:{model_port}"
        self.home = home_folder()
        self._port, self._model_port, self._tell = port, model_port, tell
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._commands: dict[str, list[str]] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                cleanup.enter_context(FileLock(self.home / "up.lock", timeout=0))
            except Timeout:
                raise InputError(f"tagbooth is already running on {self.home}.") from None
            with listen(HOST, self._port), listen(HOST, self._model_port, "--model-port"):
                pass  # so that a taken port is reported before anything starts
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
        from annotation_site.jobs.models import Job
        from annotation_site.publishing import publish

        publish()
        # Having been stopped by its user says nothing against a job.
        Job.objects.filter(status=Job.Status.RUNNING).update(attempts=0)
        self._spawn(MODEL_SERVER, "tagbooth", "serve", "--port", self._model_port)
        self._spawn("site", "annotation_site.config.server", "--port", self._port)
        for queue in QUEUES:  # a worker each, so that training holds up no import
            self._spawn(f"{queue} worker", "annotation_site.config.worker", queue)
        with Client(self.model_url) as client:
            while not _answers(self._port) or not (self._has_died(MODEL_SERVER) or client.ready()):
                time.sleep(0.2)
                for name in self._children.keys() - {MODEL_SERVER}:
                    if self._has_died(name):
                        raise InputError(f"The {name} stopped while starting.")
        return not self._has_died(MODEL_SERVER)

    def watch(self) -> None:
        pauses: dict[str, float] = {}
        due: dict[str, float] = {}
        started = dict.fromkeys(self._children, time.monotonic())
        while True:
            time.sleep(0.2)
            for name in filter(self._has_died, list(self._children)):
                now = time.monotonic()
                if name not in due:
                    is_again = now - started[name] < _LONGEST_PAUSE and name in pauses
                    pauses[name] = min(2 * pauses[name], _LONGEST_PAUSE) if is_again else 0.5
                    due[name] = now + pauses[name]
                    status = self._children[name].returncode
                    self._tell(f"The {name} stopped with status {status}, and will start again.")
                elif now >= due[name]:
                    started[name] = due.pop(name)
                    self._spawn(name, *self._commands[name])

    def _spawn(self, name: str, *command: object) -> None:
        self._commands[name] = list(map(str, command))
        if (before := self._children.get(name)) and before.stdin:
            before.stdin.close()
        self._children[name] = subprocess.Popen(
            [sys.executable, *TETHERED, *self._commands[name]],
            env=(dict(os.environ) if name == MODEL_SERVER else lean_environment())
            | {"TAGBOOTH_MODEL_URL": self.model_url, "TAGBOOTH_HOME": str(self.home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # Ctrl-C is for this process alone, which then stops the others in good order.
            start_new_session=True,
        )

    def _has_died(self, name: str) -> bool:
        return self._children[name].poll() is not None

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


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
