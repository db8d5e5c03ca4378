"""`tagbooth up` or `tagbooth demo` as a user runs it."""

import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import httpx
import psutil

from tests.support.command import environment, free_port, run_tagbooth, tagbooth_json

START_SECONDS = 600


class RunningStack:
    def __init__(self, home, *arguments, launcher=(sys.executable, "-m", "tagbooth"), cwd=None):
        self.home, self.launcher, self.cwd = home, launcher, cwd
        self.arguments = arguments or ("up",)
        self.port, self.model_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.model_url = f"http://127.0.0.1:{self.model_port}"
        self.log = home.with_suffix(".log")

    def __enter__(self):
        ports = ("--port", self.port, "--model-port", self.model_port)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.launcher, *map(str, (*self.arguments, *ports))],
                env=environment(self.home),
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(self._has_started, START_SECONDS)
        except BaseException:
            self.process.kill()
            raise
        if printed := re.search(r"Password: +(\S+)", self.output):
            self.password = printed[1]
        return self

    def __exit__(self, failure, *_):
        self.stop()
        assert failure or "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self.log.read_text()

    def stop(self, how=signal.SIGINT):
        """Gives the processes that outlive it."""
        if self.process.poll() is not None:
            return []
        family = psutil.Process(self.process.pid).children(recursive=True)
        self.process.send_signal(how)
        self.process.wait(60)
        _, alive = psutil.wait_procs(family, timeout=10)
        return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]

    def run(self, *arguments, **options):
        return run_tagbooth(*arguments, home=self.home, **options)

    def json(self, *arguments):
        return tagbooth_json(*arguments, home=self.home)

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.home / "tagbooth.sqlite3")) as database:
            return database.execute(sql, parameters).fetchall()

    def signed_in(self, username="manager", password=None):
        client = FormClient(base_url=self.url, follow_redirects=True, trust_env=False, timeout=120)
        client.get("/sign-in/")
        client.send_form("/sign-in/", username=username, password=password or self.password)
        return client

    def add_annotators(self, *names):
        """Gives each one's password."""
        manager = self.signed_in()
        pages = {
            name: manager.send_form("/people/add/", username=name, role="annotator")
            for name in names
        }
        return {name: re.search(r'"secret">([^<]+)', page.text)[1] for name, page in pages.items()}

    def _has_started(self):
        assert self.process.poll() is None, self.output
        return "Ctrl-C" in self.output


class FormClient(httpx.Client):
    def send_form(self, path, files=None, **fields):
        return self._send(path, data=fields, files=files)

    def send_json(self, path, **body):
        return self._send(path, json=body).json()

    def _send(self, path, **content):
        response = self.post(
            path, headers={"X-CSRFToken": self.cookies["tagbooth_csrf"]}, **content
        )
        assert response.status_code == 200, response.text
        return response


def wait_for(condition, seconds=60, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(pause)
    return result
