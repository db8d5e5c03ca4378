"""`bentoml build`, then that bento in a venv with only its requirements, behind a dead proxy."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from models.releases.publication import token_hash
from serving.client import Client
from tests.support.avatar_server import MINIATURE
from tests.support.command import environment, free_port
from tests.support.model_server import TOKEN, eventually, publish
from tests.support.scenes import located_portrait
from tests.support.servers import running

CHECKOUT = Path(__file__).parents[2]


def bentoml(store, *arguments):
    variables = environment() | {"BENTOML_HOME": str(store), "BENTOML_DO_NOT_TRACK": "true"}
    command = [sys.executable, "-m", "bentoml", *arguments]
    result = subprocess.run(command, env=variables, cwd=CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    bentoml(store := tmp_path_factory.mktemp("store"), "build")
    return store


@pytest.fixture(scope="module")
def requirements(store):
    (file,) = store.glob("bentos/tagbooth/*/env/python/requirements.txt")
    return file.read_text().splitlines()


def closure(lines):
    """The names of all that pip would install for these requirements."""
    pending, seen = [(Requirement(line), "") for line in lines if line], set()
    while pending:
        wanted, extra_of_parent = pending.pop()
        if not wanted.marker or wanted.marker.evaluate({"extra": extra_of_parent}):
            for extra in ("", *wanted.extras):
                if (key := (canonicalize_name(wanted.name), extra)) not in seen:
                    seen.add(key)
                    below = distribution(wanted.name).requires or ()
                    pending += [(Requirement(line), extra) for line in below]
    return {name for name, _ in seen}


def python_with_only(names, folder):
    """A new venv, with links to this one's files of the named distributions."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    for top in {file.parts[0] for name in names for file in distribution(name).files} - {".."}:
        (packages / top).symlink_to(Path(sysconfig.get_path("purelib"), top))
    return folder / "bin" / "python"


def test_it_requires_pinned_versions_and_nothing_of_the_site(requirements):
    assert [name for name in closure(requirements) if re.search("django|label-studio", name)] == []
    pins = (CHECKOUT / "constraints.txt").read_text().split()
    assert {line for line in pins if line.startswith(("anny=", "torch="))} < set(requirements)


def test_it_matches_drafts_and_runs_a_job_offline_with_an_empty_cache(
    store, requirements, tmp_path
):
    python = python_with_only(closure(requirements), tmp_path / "venv")
    publish(tmp_path / "home" / "published", token_hashes=(token_hash(TOKEN),))
    port, dead_proxy = free_port(), f"http://127.0.0.1:{free_port()}"
    variables = MINIATURE | {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path / "user"),  # which holds every cache
        "TAGBOOTH_HOME": str(tmp_path / "home"),
        "BENTOML_HOME": str(store),
        "BENTOML_DO_NOT_TRACK": "true",
        "HTTP_PROXY": dead_proxy,
        "HTTPS_PROXY": dead_proxy,
    }
    command = [python, "-m", "bentoml", "serve", "tagbooth:latest", "--port", port]
    client, log = Client(f"http://127.0.0.1:{port}", TOKEN), tmp_path / "log"
    with client, running(command, log, client.ready, env=variables, cwd=tmp_path):
        assert len(client.match(located_portrait())["matches"]) == 5
        assert client.draft(located_portrait()).startswith(b"glTF")
        assert httpx.get(f"{client.url}/docs/swagger-ui-bundle.js", trust_env=False).is_success
        job = client.create_avatar("a person")["id"]
        eventually(lambda: client.avatar(job)["previews"] or client.avatar(job).get("error"), 600)
        assert client.avatar(job)["previews"]
    assert not re.search("Preparing|Traceback", log.read_text()), log.read_text()


def test_a_second_build_reuses_the_models(store):
    bentoml(store, "build")
    assert len(list(store.glob("models/tagbooth-models/*/model.yaml"))) == 1
