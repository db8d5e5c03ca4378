import re

import jsonschema
from openapi_spec_validator import validate

from annotation_site.predictors.example import example_portrait
from serving.engine.routes import AvatarRoutes
from serving.label_studio import LabelStudioRoutes


def test_it_is_valid_and_has_every_route(server):
    description = server.http.get("/openapi.json", headers={"Authorization": ""}).json()
    validate(description)
    described = {
        (path, method.upper())
        for path, methods in description["paths"].items()
        for method in methods.keys() - {"parameters"}
    }
    routes = [*AvatarRoutes(None, None, None).routes, *LabelStudioRoutes(None, None).routes]
    real = {(one.path_format, method) for one in routes for method in one.methods - {"HEAD"}}
    assert real <= described
    for path, method in described - real:
        assert server.http.request(method, path).status_code in (200, 400), path


def test_replies_and_fields_are_as_described(server):
    description, photo = server.http.get("/openapi.json").json(), {"photo": example_portrait()}
    for method, path, content in (
        ("post", "/match", {"files": photo}),
        ("post", "/match", {"files": {"photo": b"text"}}),
        ("post", "/tags", {"files": photo, "data": {"cropped": "true"}}),
        ("get", "/systems", {}),
        ("post", "/identities", {"files": photo}),
        ("post", "/avatars", {"data": {"prompt": "a cook", "draft_only": "true"}}),
    ):
        operation, reply = (
            description["paths"][path][method],
            server.http.request(method, path, **content),
        )
        error = description["components"]["responses"]["Error"]
        schema = operation["responses"].get(str(reply.status_code), error)["content"][
            "application/json"
        ]["schema"]
        jsonschema.validate(reply.json(), schema | {"components": description["components"]})
        form = operation.get("requestBody", {}).get("content", {}).get("multipart/form-data", {})
        fields = form.get("schema", {}).get("properties", {})
        defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
        again = server.http.request(
            method, path, **content | {"data": defaults | content.get("data", {})}
        )
        assert again.status_code == reply.status_code, again.text


def test_metrics_count_requests_by_route_and_need_a_token(server):
    def count():
        pattern = r'_seconds_count\{route="systems",status="200"\} (\d+)'
        return int(re.search(pattern, server.http.get("/metrics").text)[1])

    server.client.systems()
    before = count()
    server.client.systems()
    assert count() == before + 1
    assert server.http.get("/metrics", headers={"Authorization": ""}).status_code == 401
