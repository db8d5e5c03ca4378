import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from models.common.errors import InputError
from serving.client import Client, ServerUnavailable
from tests.support.command import free_port
from tests.support.model_server import TOKEN


def test_a_refusal_keeps_its_code(server):
    with pytest.raises(InputError, match="not a JPEG") as refusal:
        server.client.match(b"junk")
    assert refusal.value.code == "not_a_picture"


def test_a_server_that_is_down_is_unavailable():
    with Client(f"http://127.0.0.1:{free_port()}", TOKEN) as client:
        assert not client.ready()
        with pytest.raises(ServerUnavailable, match="does not answer"):
            client.systems()


def test_another_program_on_the_port_is_unavailable():
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request).start()
        with pytest.raises(ServerUnavailable, match="as a model server"):
            Client(f"http://127.0.0.1:{other.server_port}", TOKEN).systems()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_proxy_is_not_used_for_this_machine(server, monkeypatch, host):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    with Client(f"http://{host}:{server.port}", TOKEN) as client:
        assert client.systems()


def test_it_loads_no_model_library():
    heavy = {"torch", "bentoml", "onnxruntime", "cv2"}
    code = f"import sys, serving.client; sys.exit(bool({heavy} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
