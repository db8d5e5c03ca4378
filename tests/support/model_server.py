"""A real `tagbooth serve`, with a published folder that a test may change."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import httpx
import psutil

from models.releases.publication import read_publication, token_hash, write_publication
from serving.client import Client
from tests.support.command import environment, free_port

TOKEN = "a-token-for-tests"


@dataclass
class RunningServer:
    process: subprocess.Popen
    home: Path
    port: int
    client: Client
    http: httpx.Client

    @property
    def published(self):
        return self.home / "published"

    def output(self):
        return (self.home / "output.txt").read_text()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def publish(folder, **changes):
    write_publication(folder, replace(read_publication(folder), **changes))


def eventually(condition, seconds=60):
    """Generous, because the machine may be busy: speed is for the benchmarks."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return outcome


def all_ended(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


@contextmanager
def running_server(home, **popen_options):
    publish(home / "published", token_hashes=(token_hash(TOKEN),))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with (home / "output.txt").open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tagbooth", "serve", "--port", str(port)],
            env=environment(home),
            stdout=output,
            stderr=output,
            **popen_options,
        )
    headers = {"Authorization": f"Bearer {TOKEN}"}
    http = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60)
    server = RunningServer(process, home, port, Client(url, TOKEN), http)
    try:
        eventually(lambda: process.poll() is not None or url in server.output(), seconds=900)
        assert process.poll() is None, server.output()
        yield server
    finally:
        http.close()
        server.client.close()
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()
