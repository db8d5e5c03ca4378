"""Every first download, against each fault. All traffic goes through a proxy to a stand-in hub."""

import os
import shutil
import time
from itertools import product

import huggingface_hub
import pytest
import torch
from huggingface_hub import constants, hf_api
from PIL import Image

from avatar_engine.guidance.loading import load_networks
from avatar_engine.guidance.sources import Sources
from avatar_engine.scoring import Scorer
from models.common.errors import ServerUnavailable
from models.vision.encoding.backbones import DINOV2_SMALL
from models.vision.faces import yunet
from tests.support.command import free_port, run_tagbooth
from tests.support.diffusion import save_small_clip
from tests.support.hub import Hub, Proxy, running
from tests.support.miniature.proof import MODEL
from tests.support.needs import lacking
from tests.support.scenes import portrait_jpeg

pytestmark = pytest.mark.slow

DOWNLOADS = ["backbone", "face finder", "diffusion", "controlnet", "scorer"]
WEIGHTS = bytes(range(256)) * 64


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    if not shutil.which("openssl"):
        lacking("openssl")
    with running(Hub(tmp_path_factory.mktemp("hub"))) as hub, running(Proxy(hub)) as proxy:
        yield hub, proxy


@pytest.fixture
def network(servers, tmp_path, monkeypatch):
    """Gives a function that sets what is wrong with the network; with no arguments, nothing."""
    hub, proxy = servers
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf" / "hub"))
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1024)  # so that small files act as large
    monkeypatch.setattr(hf_api.api, "endpoint", hub.url)
    monkeypatch.setattr("transformers.utils.hub._hf_api", None)  # It keeps its first endpoint.
    monkeypatch.setattr(time, "sleep", lambda _: None)

    def set_up(fault=None, address=None, trusted=True, **how):
        hub.fault = fault
        monkeypatch.setenv("HTTPS_PROXY", address or proxy.url(**how))
        monkeypatch.setenv("SSL_CERT_FILE", str(hub.certificate))
        if not trusted:
            monkeypatch.delenv("SSL_CERT_FILE")
        huggingface_hub.close_session()

    yield set_up
    huggingface_hub.close_session()


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def download(request, servers, tmp_path):
    """Gives a function that makes the download, and says whether what came is right."""
    hub, cpu = servers[0], torch.device("cpu")
    match request.param:
        case "backbone":
            hub.files = {"model.safetensors": WEIGHTS}
            return lambda: DINOV2_SMALL.download().read_bytes() == WEIGHTS
        case "face finder":
            hub.files = {yunet.HUB_FILE: WEIGHTS}
            return lambda: yunet.model_file().read_bytes() == WEIGHTS
        case "diffusion":
            hub.files = files_in(MODEL)
            return lambda: load_networks(Sources(model="a/b"), cpu, pose=False).pipeline.unet
        case "controlnet":
            hub.files = files_in(MODEL / "controlnet")
            sources = Sources(model=str(MODEL), controlnet="a/b")
            return lambda: load_networks(sources, cpu, pose=True).controlnet
    save_small_clip(tmp_path / "clip")
    hub.files = files_in(tmp_path / "clip")
    return lambda: len(Scorer("a/b")([Image.new("RGB", (32, 32))], ["a cook"])) == 1


FAULTS = {
    "407": ({"login": ""}, r"HTTPS_PROXY asks for a right user name and password \(407"),
    "wrong password": ({"login": "ann:guess"}, "user name and password"),
    "SOCKS with no password": ({"scheme": "socks5", "login": ""}, "user name and password"),
    "SOCKS with a wrong one": ({"scheme": "socks5", "login": "ann:guess"}, "name and password"),
    "SOCKS of no version": ({"scheme": "socks"}, "socks5://HOST:PORT"),
    "no proxy there": ({"address": f"http://127.0.0.1:{free_port()}"}, "no answer.*HTTPS_PROXY"),
    "cut": ({"fault": "cut"}, "cut before the download was whole"),
    "untrusted": ({"trusted": False}, "not trusted.*SSL_CERT_FILE"),
    "hub down": ({"fault": 503}, "answered 503"),
    "portal": ({"fault": "portal"}, "Sign in to your network"),
}


@pytest.mark.parametrize(
    ("download", "fault"),
    [
        *product(DOWNLOADS[:3], FAULTS),
        *product(DOWNLOADS[3:], ["407", "cut", "SOCKS of no version"]),
    ],
    indirect=["download"],
)
def test_a_fault_is_named_and_the_next_try_works(network, download, fault):
    settings, cause = FAULTS[fault]
    network(**settings)
    with pytest.raises(ServerUnavailable, match=f"^Could not download .*{cause}") as failure:
        download()
    assert not any(password in failure.value.message for password in ("s3cret", "guess"))
    network()
    assert download()


@pytest.mark.parametrize("download", DOWNLOADS, indirect=True)
def test_a_socks_proxy_carries_the_download(network, download):
    network(scheme="socks5")
    assert download()


def test_a_model_in_a_folder_needs_no_usable_proxy(network):
    network(scheme="socks")
    assert load_networks(Sources(model=str(MODEL)), torch.device("cpu"), pose=False).pipeline


@pytest.mark.parametrize("command", ["serve", "match"])
def test_a_command_ends_in_the_message(network, command, tmp_path, monkeypatch):
    network(login="")
    monkeypatch.setenv("TAGBOOTH_CACHE", str(tmp_path / "cache"))
    (tmp_path / "me.jpg").write_bytes(portrait_jpeg())
    arguments = {"serve": ["--port", free_port()], "match": [tmp_path / "me.jpg"]}[command]
    result = run_tagbooth(command, *arguments, home=tmp_path / "home", check=False)
    assert result.returncode == 1
    assert "asks for a right user name and password (407" in result.stderr
