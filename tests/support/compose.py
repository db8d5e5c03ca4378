"""compose.yaml's services as processes, each with the command and the variables that it is given
there. Only the addresses differ: everything listens on 127.0.0.1."""

import json
import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from tests.support.command import free_port
from tests.support.servers import CADDY, COMPOSE, require, running
from tests.support.services import service

FILE = Path(__file__).parents[2] / "compose.yaml"
_SHARED = ("DATABASE_URL", "STORAGE_URL", "SECRET_KEY", "INNER_KEY")
_STAY_PRIVATE = """{
  admin off
  skip_install_trust
  auto_https disable_redirects
  default_bind 127.0.0.1
}
"""


def resolved(**values):
    """The file as Docker Compose reads it, given what `.env` would hold."""
    require(COMPOSE, "Docker Compose")
    command = [COMPOSE, "--file", FILE, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, env=values))


@contextmanager
def composed(folder, **extra):
    """On the database and the bucket that this process's variables name.

    Yields each service's processes. The proxy has `url`, `model_url` and `authority`.
    """
    require(CADDY, "Caddy")
    shared = {name: os.environ[f"TAGBOOTH_{name}"] for name in _SHARED}
    hosts = {name: f"localhost:{free_port()}" for name in ("SITE_HOST", "MODEL_HOST")}
    file = resolved(**shared, **hosts, DATABASE_PASSWORD="unused")
    ours = {name: one for name, one in file["services"].items() if "build" in one}
    ports = {
        name: [free_port() for _ in range(one.get("deploy", {}).get("replicas", 1))]
        for name, one in ours.items()
    }

    def here(value):
        if value.startswith("postgres://"):
            return shared["DATABASE_URL"]
        return re.sub(r"//(\w+):3000", lambda name: f"//127.0.0.1:{ports[name[1]][0]}", value)

    with ExitStack() as stack:
        started = {name: [] for name in ours}
        # The model server's inner services come before it, and it before the site.
        for name in sorted(ours, key=lambda name: ("--only" not in ours[name]["command"], name)):
            command = [part.replace("0.0.0.0", "127.0.0.1") for part in ours[name]["command"]]
            variables = {f"TAGBOOTH_{name}": "" for name in _SHARED} | extra
            variables |= {key: here(value) for key, value in ours[name]["environment"].items()}
            for number, port in enumerate(ports[name]):
                one = service(folder / f"{name}-{number}", *command, port=port, **variables)
                started[name].append(process := stack.enter_context(one))
                stack.callback(process.terminate)
        caddyfile = file["configs"]["caddyfile"]["content"]
        proxy = stack.enter_context(_proxy(folder / "proxy", caddyfile, ports, *hosts.values()))
        yield started | {"proxy": [proxy]}


@contextmanager
def _proxy(folder, caddyfile, ports, site_host, model_host):
    def upstreams(found):
        return "to " + " ".join(f"127.0.0.1:{port}" for port in ports[found[1]])

    folder.mkdir()
    path, variables = folder / "Caddyfile", {"HOME": str(folder)}
    path.write_text(caddyfile)
    subprocess.run([CADDY, "adapt"], cwd=folder, env=variables, check=True, capture_output=True)
    path.write_text(_STAY_PRIVATE + re.sub(r"dynamic a (\w+) \d+", upstreams, caddyfile))

    def answers():
        return httpx.get(f"https://{site_host}/readyz", verify=False, trust_env=False).is_success

    with running([CADDY, "run"], folder / "log", answers, cwd=folder, env=variables) as process:
        process.url, process.model_url = f"https://{site_host}", f"https://{model_host}"
        process.log, process.authority = folder / "log", next(folder.rglob("root.crt"))
        yield process
