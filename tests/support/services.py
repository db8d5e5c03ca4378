"""`tagbooth site`, `worker` and `serve` as separate processes, and a program's view of the site."""

import ssl
import sys
from contextlib import contextmanager

import httpx

from tests.support.command import environment, free_port
from tests.support.servers import running
from tests.support.stack import wait_for

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the default takes 20 ms to load its roots
_READY = {"site": "Site:", "worker": "Working on", "serve": "Model server:"}


@contextmanager
def service(home, command, *arguments, port=None, **variables):
    """Yields the process, with its `url` and its `log`."""
    port = port or free_port()
    log = home.with_name(f"{home.name}-{command}-{free_port()}.log")
    line = [sys.executable, "-P", "-m", "tagbooth", command, *arguments]
    line += [] if command == "worker" else ["--port", port]
    env = environment(home) | variables
    with running(line, log, lambda: _READY[command] in log.read_text(), env=env) as process:
        process.url, process.log = f"http://127.0.0.1:{port}", log
        yield process


class Api(httpx.Client):
    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}
        options = {"trust_env": False, "timeout": 600, "verify": _NO_TLS}
        super().__init__(base_url=f"{url}/api/", headers=headers, **options)

    def call(self, method, path, files=None, **fields):
        content = {"files": files, "data": fields} if files else {"json": fields}
        reply = self.request(method, path, **({} if method == "GET" else content))
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def every(self, path):
        while path:
            page = self.call("GET", path)
            yield from page["results"]
            path = page["next"]

    def id_of(self, path, name):
        return next(one["id"] for one in self.every(path) if one["name"] == name)

    def ended(self, job, seconds=600):
        def has_ended():
            now = self.call("GET", f"jobs/{job['id']}/")
            return now["status"] not in ("waiting", "running") and now

        return wait_for(has_ended, seconds)

    def finished(self, job, seconds=600):
        ended = self.ended(job, seconds)
        assert ended["status"] == "finished", ended
        return ended["outcome"]

    def as_annotator(self, name):
        """Someone who is known already, from an import, is given a way to sign in."""
        known = [one for one in self.every("people/") if one["username"] == name]
        if known:
            person = self.call("POST", f"people/{known[0]['id']}/password/")
        else:
            person = self.call("POST", "people/", username=name, role="annotator")
        token = self.call("POST", "tokens/", name=name, person=person["id"])["token"]
        return Api(str(self.base_url).removesuffix("/api/"), token)
