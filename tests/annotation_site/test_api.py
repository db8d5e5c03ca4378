import itertools
from types import SimpleNamespace

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from openapi_spec_validator import validate
from rest_framework.test import APIClient

from annotation_site.accounts.models import ApiToken
from annotation_site.accounts.services import change_person, reset_password
from annotation_site.accounts.tokens import create_token
from annotation_site.core import rate_limits
from annotation_site.publishing import publish
from annotation_site.rounds.models import Round
from models.releases.publication import published_folder, read_publication, token_hash
from tests.annotation_site.world import operations
from tests.support.pictures import photo_bytes
from tests.support.project import api_of, finish, said, work_through
from tests.support.stored import STORED


def error_of(reply):
    assert list(reply.json()) == ["error"]
    return reply.status_code, reply.json()["error"]["code"], reply.json()["error"]["message"]


def with_token(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def nulls_spelt_out(node):
    """OpenAPI 3.0's `nullable`, in JSON Schema's terms."""
    if isinstance(node, list):
        return list(map(nulls_spelt_out, node))
    if not isinstance(node, dict):
        return node
    spelt = {key: nulls_spelt_out(value) for key, value in node.items()}
    return {"anyOf": [spelt, {"type": "null"}]} if node.get("nullable") is True else spelt


def test_what_the_model_server_says_is_described_as_an_object(description):
    schemas = description["components"]["schemas"]
    assert schemas["AvatarDetail"]["properties"]["job"]["type"] == "object"
    assert schemas["IdentityDetail"]["properties"]["sorting"]["type"] == "object"


def test_the_description_is_valid_and_every_reply_fits_it(world, people, description):
    validate(description)
    for person, answers in ((world.people["annotator"], "long side"), (people[1], "long middle")):
        Round.objects.update(is_for_everyone=True)
        world.round.refresh_from_db()
        work_through(world.round, person, answers)
    api, components, checked = api_of(world.people["manager"]), description["components"], 0
    for name, parameters, method, operation in operations(description):
        if method == "get":
            reply = api.get(world.url_of(name, parameters))
            described = operation["responses"].get(str(reply.status_code))
            content = (described or operation["responses"]["default"])["content"]
            if schema := content.get("application/json", {}).get("schema"):
                jsonschema.validate(
                    reply.json(), nulls_spelt_out(schema | {"components": components})
                )
                checked += reply.status_code == 200
    assert checked > 30


@pytest.mark.parametrize(
    ("method", "url", "body", "expected"),
    [
        ("GET", "/api/nothing/", "", (404, "not_found", "no such address")),
        ("GET", "/api/rounds/999999/", "", (404, "not_found", "no such thing")),
        ("PUT", "/api/rounds/", "{}", (405, "wrong_method", "not allowed")),
        ("GET", "/api/photos/?cursor=cD14", "", (404, "not_found", "Invalid cursor")),
        ("POST", "/api/rounds/", "{", (400, "bad_request", "JSON parse error")),
        ("POST", "/api/rounds/", "[" * 100_000, (400, "bad_request", "deeply nested")),
        ("POST", "/api/rounds/", "[]", (400, "bad_request", "Expected a dictionary")),
        ("POST", "/api/rounds/", '{"nmae": 1}', (400, "bad_request", "Did you mean 'name'")),
        ("POST", "/api/rounds/", '{"name": "a"}', (400, "bad_request", "version: This field")),
        ("POST", "/api/schemas/", '{"schema": {"name": "a"}}', (400, "bad_input", "attributes")),
        ("POST", "/api/schemas/", " " * 21 * 2**20, (413, "too_large", "20 MB")),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_error_has_one_shape_and_names_its_cause(manager, method, url, body, expected):
    status, code, message = error_of(api_of(manager).generic(method, url, body, "application/json"))
    assert (status, code, expected[2] in message) == (*expected[:2], True), message


def test_paging_misses_and_repeats_nothing_while_rows_come_and_go(manager, photos):
    api, seen, address = api_of(manager), [], "/api/photos/?limit=7"
    while address:
        page = api.get(address).json()
        seen += [photo["id"] for photo in page["results"]]
        api.delete(f"/api/photos/{seen[-1]}/")
        address = page["next"]
    assert seen == [photo.pk for photo in photos]


def test_a_computed_list_pages_too(manager, people, photos, start):
    round, api = start(count=5), api_of(manager)
    for person, answers in zip(people, ("long side", "long middle"), strict=False):
        work_through(round, person, answers)
    first = api.get(f"/api/rounds/{round.pk}/review/?limit=3").json()
    second = api.get(first["next"]).json()
    rows = [(row["item"]["id"], row["attributes"]) for row in first["results"] + second["results"]]
    assert (rows, second["next"]) == ([(photo.pk, ["parting"]) for photo in photos[:5]], None)


def test_a_patch_changes_only_what_it_names(manager, people, start):
    round, api = start(instructions="Look closely."), api_of(manager)
    url = f"/api/rounds/{round.pk}/"
    api.patch(url, {"people": [people[0].pk], "is_for_everyone": False})
    changed = api.patch(url, {"overlap": 4, "is_open": False}).json()
    assert (changed["instructions"], changed["people"]) == ("Look closely.", [people[0].pk])
    assert (changed["progress"]["needed"], changed["is_open"], changed["is_for_everyone"]) == (
        12,
        False,
        False,
    )


def test_an_import_can_stop_at_a_plan(manager, home, django_capture_on_commit_callbacks):
    api = api_of(manager)

    def planned():
        upload = {"photos": SimpleUploadedFile("a.png", photo_bytes(1)), "dry_run": True}
        return finish(api.post("/api/photos/", upload, "multipart").json()["id"], confirm=False)

    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete(f"/api/jobs/{planned().pk}/").status_code == 204
    assert (api.get("/api/photos/").json()["results"], list((home / "uploads").iterdir())) == (
        [],
        [],
    )
    job = planned()
    assert [api.post(f"/api/jobs/{job.pk}/confirm/").status_code for _ in "12"] == [202, 202]
    assert finish(job.pk).outcome["summary"].startswith("Added 1 photo;")


def test_a_study_and_its_answers(manager, people, start, system):
    round, api, judge = start(count=6, overlap=1), api_of(manager), api_of(people[1])
    work_through(round, people[0], "long middle")
    plan = {"name": "s", "kind": "rating", "rounds": [round.pk], "system": system.pk, "overlap": 1}
    study = finish(api.post("/api/studies/", plan | {"aspects": "fit: Does it?"}).json()["id"])
    url = f"/api/work/{study.outcome['round']}/lease/"
    while leased := judge.post(url).json()["assignments"]:
        assert (
            judge.get(leased[0]["pictures"][1], HTTP_ACCEPT="image/png")["Content-Type"]
            == "image/png"
        )
        judge.post(f"/api/assignments/{leased[0]['id']}/", {"answers": {"fit": "4"}})
    (fit,) = api.get(f"/api/studies/{study.outcome['round']}/").json()["ratings"]["fit"]
    assert (fit["method"], fit["value"], fit["judgments"]) == ("Tags: first", 4, 6)


def test_an_annotator_joins_works_and_signs_out(manager, start):
    round, visitor = start(), api_of(None)
    invitation = api_of(manager).post("/api/invitations/", {"role": "annotator"}).json()["token"]
    choices = {"invitation": invitation, "username": "eve", "password": "long enough words"}
    assert "too short" in error_of(visitor.post("/api/join/", choices | {"password": "x"}))[2]
    assert visitor.post("/api/join/", choices).status_code == 201
    made = visitor.post(
        "/api/sign-in/", {"username": "EVE", "password": choices["password"]}
    ).json()
    eve = with_token(made["token"])
    leased = eve.post(f"/api/work/{round.pk}/lease/").json()["assignments"][0]
    eve.post(f"/api/assignments/{leased['id']}/", {"answers": said("long side")}, "json")
    assert [(one["done"], one["has_work"]) for one in eve.get("/api/work/").json()["results"]] == [
        (1, True)
    ]
    assert eve.delete(f"/api/tokens/{made['id']}/").status_code == 204
    assert error_of(eve.get("/api/me/")) == (401, "unauthorised", "This token is wrong or revoked.")


def test_a_token_never_has_more_rights_than_its_maker(manager, people):
    colleague = type(manager).objects.create(username="colleague", role="manager")
    for maker, person in ((people[0], None), (people[0], people[1]), (manager, colleague)):
        body = {"name": "mine", "person": person and person.pk}
        assert error_of(api_of(maker).post("/api/tokens/", body))[:2] == (403, "forbidden")


def test_each_token_opens_what_its_person_may_and_is_stored_as_a_hash(manager, people):
    colleague = type(manager).objects.create(username="colleague", role="manager")
    tokens = {
        who: create_token(actor=None, name="t", person=who) for who in (None, colleague, people[0])
    }

    def open_the_model_server():
        publish()
        hashes = read_publication(published_folder()).token_hashes
        return [who for who, token in tokens.items() if token_hash(token) in hashes]

    assert "model server alone" in error_of(with_token(tokens[None]).get("/api/me/"))[2]
    assert open_the_model_server() == [None, colleague]
    assert not any(token[3:] in str(list(ApiToken.objects.values())) for token in tokens.values())
    change_person(actor=manager, person=colleague, role="annotator", is_active=False)
    reset_password(actor=manager, person=people[0])
    assert open_the_model_server() == [None]
    assert {with_token(token).get("/api/me/").status_code for token in tokens.values()} == {401}


def test_a_session_needs_its_csrf_token(manager):
    client = Client(enforce_csrf_checks=True)
    client.force_login(manager, "django.contrib.auth.backends.ModelBackend")
    assert error_of(client.post("/api/invitations/", {"role": "manager"}))[:2] == (403, "forbidden")


@pytest.fixture
def clock(monkeypatch):
    """The limits' own: a window must not end in the middle of a test."""
    clock = SimpleNamespace(now=6000)
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def test_each_person_has_a_rate_of_their_own(manager, people, settings, clock):
    settings.API_RATE, api = "3/minute", api_of(manager)
    clock.now += 15
    replies = [api.get("/api/me/") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert (error_of(replies[-1])[1], replies[-1]["Retry-After"]) == ("throttled", "45")
    assert api_of(people[0]).get("/api/me/").status_code == 200
    clock.now += 45
    assert api.get("/api/me/").status_code == 200


def test_wrong_passwords_lock_a_name_out_of_the_page_and_the_api_alike(manager):
    tries = itertools.cycle(["/api/sign-in/", "/sign-in/"])
    for url in itertools.islice(tries, 10):
        Client().post(url, {"username": "MEG", "password": "wrong"})
    right = {"username": "meg", "password": "pass"}
    assert error_of(Client().post("/api/sign-in/", right))[:2] == (429, "throttled")
    assert Client().post("/sign-in/", right).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.1").post("/api/sign-in/", right).status_code == 201


def test_one_address_cannot_try_names_or_tokens_without_end(monkeypatch, clock):
    monkeypatch.setattr(rate_limits, "MAX_TRIES_PER_MINUTE", 4)
    for number in range(2):
        assert Client().post("/sign-in/", {"username": number, "password": "x"}).status_code == 200
        assert with_token("wrong").get("/api/me/").status_code == 401
    assert Client().post("/sign-in/", {"username": "z", "password": "x"}).status_code == 429
    assert with_token("wrong").get("/api/me/").status_code == 429


def test_the_names_that_generated_clients_use_stay(description):
    """Renaming a function, a form or a serializer, or moving it to another app, changes one."""
    names = set(description["components"]["schemas"]) | {
        f"{method.upper()} {path} {operation['tags'][0]} {operation['operationId']}"
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }
    assert set((STORED / "site-api-names.txt").read_text().splitlines()) - names == set()
