"""The ML backend, beside stand-ins for Label Studio, the site and a stranger."""

import threading
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from annotation_site.predictors.example import example_portrait
from models.tags.schema.files import load_schema, schema_from_data
from models.tags.schema.lineage import read_lineage
from tests.support.model_server import TOKEN, eventually, publish, running_server
from tests.support.predictors import edited, options, write_constant_predictor

CONFIG = """<View><Image name="photo" value="$url"/>
<Choices name="Hair colour" toName="photo"><Choice value="Brown"/><Choice value="Blond"/>
<Choice value="Red"/><Choice value="Black"/></Choices>
<Choices name="braid" toName="photo"><Choice value="never"/><Choice value="always"/></Choices>
<Choices name="mood" toName="photo"><Choice value="a"/><Choice value="b"/></Choices></View>"""


class Pictures(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        self.send_response(
            {"moved.png": 302, "down.png": 502}.get(self.path.rpartition("/")[2], 200)
        )
        self.send_header("Location", self.server.elsewhere)
        self.end_headers()
        self.wfile.write(example_portrait())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    studio, site, stranger = hosts = [
        ThreadingHTTPServer(("127.0.0.1", 0), Pictures) for _ in "123"
    ]
    for host in hosts:
        host.asked, host.url = [], f"http://127.0.0.1:{host.server_port}"
        threading.Thread(target=host.serve_forever, daemon=True).start()
    for host in hosts:
        host.elsewhere = f"{stranger.url}/data/upload/1.png"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAGBOOTH_LABEL_STUDIO_URL", studio.url)
        patch.setenv("TAGBOOTH_LABEL_STUDIO_TOKEN", "studio-token")
        patch.setenv("TAGBOOTH_PUBLIC_URL", site.url)
        with running_server(tmp_path_factory.mktemp("home")) as server:
            yield SimpleNamespace(server=server, studio=studio, site=site, stranger=stranger)
    for host in hosts:
        host.shutdown()


def predict(places, *addresses):
    body = {"tasks": [{"data": {"url": address}} for address in addresses], "label_config": CONFIG}
    return places.server.http.post("/predict", json=body, auth=("anyone", TOKEN))


def test_every_call_needs_the_token_and_a_password_opens_nothing_else(places):
    for method, path in (
        ("GET", "/health"),
        ("POST", "/setup"),
        ("POST", "/predict"),
        ("POST", "/webhook"),
    ):
        for auth, is_refused in ((("anyone", "wrong"), True), (("anyone", TOKEN), False)):
            reply = places.server.http.request(method, path, auth=auth, json={})
            assert (reply.status_code == 401) == is_refused
    assert places.server.http.get("/systems", auth=("anyone", TOKEN)).status_code == 401


def test_setup_names_the_predictor_or_says_why_it_cannot_help(places):
    body = {"schema": CONFIG, "hostname": places.stranger.url, "access_token": "theirs"}
    assert places.server.http.post("/setup", json=body).json() == {
        "model_version": "tagbooth starter"
    }
    unknown = CONFIG.replace("Hair colour", "x").replace("braid", "y")
    assert "top_length" in places.server.http.post("/setup", json={"schema": unknown}).text


@pytest.mark.parametrize("path", ["/setup", "/predict"])
def test_a_config_that_is_no_text_is_refused(places, path):
    body = rb'{"schema": "\ud800", "label_config": "\ud800", "tasks": []}'
    assert places.server.http.post(path, content=body).json()["error"]["code"] == "bad_request"


def test_answers_are_in_the_configs_own_spelling_and_the_token_goes_to_label_studio_alone(places):
    addresses = ["/data/upload/1/a.png", f"{places.site.url}/label-studio/pictures/abc/"]
    colour = places.server.client.tags(example_portrait())["tags"]["hair_colour"]
    result = {"from_name": "Hair colour", "to_name": "photo", "type": "choices"}
    expected = {
        "result": [result | {"value": {"choices": [colour["value"].title()]}}],
        "score": pytest.approx(colour["confidence"]),
        "model_version": "tagbooth starter",
    }
    assert predict(places, *addresses).json()["results"] == [expected] * 2
    assert places.studio.asked == [("/data/upload/1/a.png", "Token studio-token")]
    assert places.site.asked == [("/label-studio/pictures/abc/", None)]


def test_no_other_address_is_read_and_each_task_keeps_its_place(places):
    places.studio.asked.clear()
    studio, stranger = places.studio.url, places.stranger.url
    refused = [
        f"{stranger}/data/upload/1.png",
        stranger.removeprefix("http:") + "/data/upload/1.png",
        f"{studio}@{stranger.removeprefix('http://')}/data/upload/1.png",
        "/api/users/",
        "/data/upload/../../api/users/",
        "/data/upload/%2e%2e/%2e%2e/api/users/",
        f"{places.site.url}/api/items/1/picture/",
        "/data/upload/moved.png",
        None,
    ]
    results = predict(places, *refused, "/data/upload/1/b.png").json()["results"]
    assert [bool(one["result"]) for one in results] == [False] * len(refused) + [True]
    assert all(one["reason"] for one in results[:-1])
    assert places.stranger.asked == []
    assert sorted(path for path, _ in places.studio.asked) == [
        "/data/upload/1/b.png",
        "/data/upload/moved.png",
    ]


def test_a_passing_fault_or_too_many_tasks_gives_no_empty_predictions(places):
    assert predict(places, "/data/upload/1/a.png", "/data/upload/down.png").status_code == 503
    assert predict(places, *[None] * 501).status_code == 413


def test_after_a_release_each_config_is_answered_in_its_own_words(places):
    server, first = places.server, load_schema("hairstyle")
    data = edited(first, top_curl=options("straight", "wavy", "curly", kinky="coily"))
    second = schema_from_data(data)
    lineage = {name: asdict(one) for name, one in read_lineage(first, second, data).items()}
    sources = {"schema_history": [lineage]}
    write_constant_predictor(
        server.published / "v2", second, {"top_curl": "kinky"}, sources=sources
    )

    def ask(name, *choices):
        listed = "".join(f'<Choice value="{choice}"/>' for choice in choices)
        question = f'<Choices name="{name}" toName="photo">{listed}</Choices>'
        config = f'<View><Image name="photo" value="$url"/>{question}</View>'
        body = {"tasks": [{"data": {"url": "/data/upload/1.png"}}], "label_config": config}
        [result] = server.http.post("/predict", json=body).json()["results"]
        return [choice for one in result["result"] for choice in one["value"]["choices"]]

    publish(server.published, predictor="v2")
    try:
        eventually(lambda: ask("top_curl", "straight", "kinky") == ["kinky"])
        assert ask("top_curl", "straight", "coily") == ["coily"]
        assert ask("glasses", "none", "clear", "sun") == ["none"]
    finally:
        publish(server.published, predictor=None)
        eventually(lambda: server.client.tags(example_portrait())["predictor"] == "starter")
