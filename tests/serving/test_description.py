"""The generated OpenAPI description, against the running server."""

import json
import re

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openapi_spec_validator import validate

from annotation_site.predictors.example import example_portrait
from serving.api.app import app

DESCRIPTION = app.openapi()
OPERATIONS = [(method, path) for path, one in DESCRIPTION["paths"].items() for method in one]
TEXT = st.sampled_from(["", "0", "-1", "nan", "1e999", "true", "a=b", "{", '{"a":"b"}']) | st.text()
JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def body_of(method, path):
    """Returns an operation's media type and fields."""
    content = DESCRIPTION["paths"][path][method].get("requestBody", {}).get("content", {})
    for media_type, body in content.items():
        name = body["schema"]["$ref"].rpartition("/")[2]
        return media_type, DESCRIPTION["components"]["schemas"][name]["properties"]
    return None, {}


def check_reply(reply, method, path):
    assert reply.status_code < 500, reply.text
    replies = DESCRIPTION["paths"][path][method]["responses"]
    described = replies[str(reply.status_code) if reply.is_success else "default"]
    if content := described.get("content", {}).get("application/json"):
        components = {"components": DESCRIPTION["components"]}
        jsonschema.validate(reply.json(), content["schema"] | components)


def test_it_is_valid_and_needs_no_token(server):
    served = server.http.get("/openapi.json", headers={"Authorization": ""}).json()
    validate(served)
    assert served == DESCRIPTION


@pytest.mark.parametrize(
    ("path", "content", "status"),
    [
        ("/match", {"files": {"photo": example_portrait()}}, 200),
        ("/tags", {"files": {"photo": example_portrait()}}, 200),
        ("/identities", {"files": {"photo": example_portrait()}}, 201),
        ("/avatars", {"data": {"prompt": "a cook", "draft_only": "true"}}, 202),
    ],
)
def test_the_described_defaults_get_a_described_reply(server, path, content, status):
    fields = body_of("post", path)[1]
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    reply = server.http.post(path, **content | {"data": defaults | content.get("data", {})})
    assert reply.status_code == status, reply.text
    check_reply(reply, "post", path)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_any_request_gets_a_described_reply(body, server, method, path):
    media_type, fields = body_of(method, path)
    names = st.sampled_from([*fields, "other"])
    # A value with a file name is an upload.
    values = st.tuples(st.sampled_from([None, None, "a.jpg"]), TEXT)

    @settings(max_examples=25 if fields else 3)
    @given(st.data())
    def send(data):
        url = re.sub(r"{\w+}", lambda _: data.draw(st.sampled_from(["0", "é", "f" * 32])), path)
        if media_type == "application/json":
            text = json.dumps(data.draw(st.dictionaries(names, JSON) | JSON))
            content = {"content": text, "headers": {"Content-Type": media_type}}
        else:
            content = {"files": data.draw(st.lists(st.tuples(names, values), max_size=3))}
        reply = server.http.request(method, url, **content)
        assert b"The routes are" not in reply.content
        check_reply(reply, method, path)

    send()


def test_metrics_count_requests_by_route_and_need_a_token(server):
    def count():
        pattern = r'_seconds_count\{route="systems",status="200"\} (\d+)'
        return int(re.search(pattern, server.http.get("/metrics").text)[1])

    server.client.systems()
    before = count()
    server.client.systems()
    assert count() == before + 1
    assert server.http.get("/metrics", headers={"Authorization": ""}).status_code == 401
