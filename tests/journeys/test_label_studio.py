"""Both directions against a real Label Studio. The tests follow one project, in order."""

import json
import random
import shutil
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from models.common.files import write_atomically
from models.labels.labelstudio.interface import HOTKEYS, choice_result
from models.tags.schema.files import load_schema
from models.tags.schema.formats import read_config
from serving.client import Client
from tests.support import servers
from tests.support.command import environment
from tests.support.examples import run_examples
from tests.support.pictures import photo_bytes, write_photos
from tests.support.services import Api
from tests.support.stack import RunningStack, wait_for
from tests.support.tags import made_up_answers

SCHEMA, TASKS = load_schema("hairstyle"), 250
EMAILS = [f"{name}@example.org" for name in ("ann", "bo", "cy")]
CHOSEN = ".tags-questions .ant-radio-checked"


@pytest.fixture(scope="module")
def both(tmp_path_factory, unseen_photos):
    servers.require(servers.LABEL_STUDIO, "Label Studio")
    folder = tmp_path_factory.mktemp("bridge")
    stack = RunningStack(folder / "home")
    with servers.label_studio(folder / "studio") as studio, pytest.MonkeyPatch.context() as patch:
        personal_token = studio.admin.post("/api/token/").json()["token"]
        patch.setenv("TAGBOOTH_LABEL_STUDIO_URL", studio.url)
        patch.setenv("TAGBOOTH_LABEL_STUDIO_TOKEN", personal_token)
        patch.setenv("TAGBOOTH_PUBLIC_URL", stack.url)
        patch.setenv("TAGBOOTH_MODEL_URL", stack.model_url)
        with stack:
            api = Api(stack.url, stack.run("token", "tests", "--as", "manager").stdout)
            version = api.id_of("schemas/", "hairstyle")
            stack.run("photos", "import", unseen_photos)
            faces = api.call("POST", "rounds/", name="main", version=version)["id"]
            linked = api.call("POST", "rounds/", name="linked", version=version, count=3)["id"]
            stack.run("photos", "import", write_photos(folder / "plain", TASKS - 12))
            api.call("POST", f"rounds/{faces}/photos/")
            people = {email: studio.sign_up(email) for email in EMAILS}
            yield SimpleNamespace(
                studio=studio,
                stack=stack,
                api=api,
                round=faces,
                linked=linked,
                people=people,
                said={},
            )
        assert personal_token not in stack.output


def project_of(both, round_id):
    return both.api.call("GET", f"rounds/{round_id}/label-studio/")["project_id"]


def tasks_of(both, round_id):
    path = f"/api/projects/{project_of(both, round_id)}/export?download_all_tasks=true"
    return both.studio.admin.get(path).json()


def pull(both):
    return both.api.finished(both.api.call("POST", f"rounds/{both.round}/label-studio/pull/"))


def ours(both):
    rows = list(both.api.every(f"rounds/{both.round}/annotations/?limit=1000"))
    found = {(row["file"], row["annotator"]): (row["answers"], row["seconds"]) for row in rows}
    assert len(found) == len(rows)
    return found


def annotate(both, email, task, answers, seconds=9.5, **more):
    results = [choice_result(*answer) for answer in answers.items()]
    body = {"result": results, "lead_time": seconds, **more}
    return both.people[email].post(f"/api/tasks/{task['id']}/annotations/", json=body).json()


def open_task(browser, both, project, email):
    page = browser.new_context(
        base_url=both.studio.url, viewport={"width": 1500, "height": 1000}
    ).new_page()
    page.route(
        lambda url: "//127.0.0.1" not in url and "://" in url[:8], lambda route: route.abort()
    )
    page.goto("/user/login/")
    page.locator("[name=email]").fill(email)
    page.locator("[name=password]").fill(servers.ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.goto(f"/projects/{project}/data?labeling=1")
    page.wait_for_function(
        "[...document.images].some(one => one.naturalWidth === 448)", timeout=90_000
    )
    return page


def test_a_killed_push_is_finished_by_the_next_with_no_task_twice(both):
    command = [sys.executable, "-m", "tagbooth", "label-studio", "push", "--round", "main"]
    with subprocess.Popen(command, env=environment(both.stack.home)) as killed:
        wait_for(
            lambda: any(
                one["task_number"]
                for one in both.studio.admin.get("/api/projects/").json()["results"]
            ),
            120,
        )
        killed.kill()
    both.api.finished(both.api.call("POST", f"rounds/{both.round}/prefill/"))
    both.stack.run("label-studio", "push", "--round", "main")
    twin = {"data": tasks_of(both, both.round)[-1]["data"]}
    project = project_of(both, both.round)
    both.studio.admin.post(f"/api/projects/{project}/import", json=[twin]).raise_for_status()
    again = both.stack.run("label-studio", "push", "--round", "main").stdout
    assert "Sent 0 tasks and 0 predictions" in again and "250 tasks already there" in again
    tasks = tasks_of(both, both.round)
    assert len(tasks) == len({task["data"]["file"] for task in tasks}) == TASKS
    assert 6 <= sum(task["total_predictions"] for task in tasks) < 12  # the rest stay blind
    (settings,) = both.studio.admin.get("/api/projects/").json()["results"]
    assert settings["maximum_annotations"] == 3
    assert [one.name for one in read_config(settings["label_config"]).questions] == list(
        SCHEMA.names
    )
    address = both.studio.url + tasks[0]["data"]["image"]
    assert httpx.get(address, trust_env=False).status_code == 401


def test_its_page_shows_the_pictures_and_takes_our_hotkeys(both, browser):
    page = open_task(browser, both, project_of(both, both.round), EMAILS[0])
    drawn = "all => all.filter(one => getComputedStyle(one).backgroundImage.includes('svg')).length"
    options = sum(len(attribute.options) + 1 for attribute in SCHEMA.attributes)
    assert page.locator(".tags-option").evaluate_all(drawn) == options
    keys = iter(HOTKEYS)
    for attribute in SCHEMA.attributes:
        *_, unknown = (next(keys) for _ in range(len(attribute.options) + 1))
        page.keyboard.press(unknown.replace("shift+", "Shift+"))
    expect(page.locator(CHOSEN)).to_have_count(len(SCHEMA.names))
    with page.expect_response(
        lambda reply: "/annotations" in reply.url and reply.status == 201
    ) as saved:
        page.get_by_role("button", name="Submit").first.click()
    annotation = saved.value.json()
    page.context.close()
    assert pull(both)["summary"].startswith("Added 1 annotation,")
    ((answers, _),) = ours(both).values()
    assert answers == dict.fromkeys(SCHEMA.names, "unknown")
    both.studio.admin.delete(f"/api/annotations/{annotation['id']}/").raise_for_status()


def test_750_annotations_by_three_people_come_back_identical_twice_over(both):
    rng, tasks = random.Random(0), tasks_of(both, both.round)
    for task in tasks:
        for email in EMAILS:
            answers, seconds = made_up_answers(SCHEMA, rng), rng.randrange(50, 400) / 10
            annotate(both, email, task, answers, seconds)
            both.said[task["data"]["file"], email] = answers, seconds
    assert (pull(both)["problems"], ours(both)) == ([], both.said)
    again = both.stack.run("label-studio", "pull", "--round", "main").stdout
    assert again == "Added 0 annotations, changed 0 and deleted 0; 750 already there.\n"
    assert ours(both) == both.said
    rows = {
        row["file"]: row for row in both.api.every(f"rounds/{both.round}/annotations/?limit=1000")
    }
    for task in tasks_of(both, both.round):
        row = rows[task["data"]["file"]]
        assert row["submitted_at"] in [one["updated_at"] for one in task["annotations"]]
        assert row["is_prefilled"] == bool(task["total_predictions"])
    assert both.api.call("GET", f"rounds/{both.round}/")["progress"]["left"] == 0


def test_a_pull_follows_edits_and_deletions_and_lists_what_breaks_the_schema(both):
    admin, (edited, deleted, broken, emptied) = both.studio.admin, tasks_of(both, both.round)[-4:]
    expected, email = dict(both.said), EMAILS[0]

    def first_of(task):
        return f"/api/annotations/{min(one['id'] for one in task['annotations'])}/"

    for task, curl in ((edited, "unknown"), (broken, "wavey")):
        answers, seconds = expected[task["data"]["file"], email]
        results = [choice_result(*answer) for answer in (answers | {"top_curl": curl}).items()]
        both.people[email].patch(first_of(task), json={"result": results}).raise_for_status()
        kept = {name: option for name, option in answers.items() if name != "top_curl"}
        expected[task["data"]["file"], email] = (
            kept | ({"top_curl": curl} if task is edited else {}),
            seconds,
        )
    admin.delete(first_of(deleted)).raise_for_status()
    annotate(both, email, deleted, {"braid": "no"}, was_cancelled=True)
    draft = {"result": [choice_result("braid", "no")]}
    both.people[email].post(f"/api/tasks/{deleted['id']}/drafts", json=draft).raise_for_status()
    admin.delete(f"/api/tasks/{emptied['id']}/").raise_for_status()
    for key in [
        (deleted["data"]["file"], email),
        *((emptied["data"]["file"], who) for who in EMAILS),
    ]:
        del expected[key]
    plan = both.stack.run("label-studio", "pull", "--round", "main", "--dry-run").stdout
    assert ("change 2 and delete 4" in plan, ours(both)) == (True, both.said)
    (problem,) = pull(both)["problems"]
    assert problem.startswith(f"Task {broken['id']} ({broken['data']['file']}), {email}: 'wavey'")
    assert ours(both) == expected


def test_its_own_ml_backend_call_shows_our_predictions(both, browser, tmp_path):
    push = both.api.call("POST", f"rounds/{both.linked}/label-studio/push/", link_pictures=True)
    both.api.finished(push)
    token, admin = both.stack.run("token", "label-studio").stdout.strip(), both.studio.admin
    photos = {photo["name"]: photo["id"] for photo in both.api.every("photos/?q=train")}
    for round_id in (both.linked, both.round):
        project = project_of(both, round_id)
        backend = {"project": project, "title": "tagbooth", "url": both.stack.model_url}
        backend |= {"auth_method": "BASIC_AUTH", "basic_auth_user": "label-studio"}
        assert (
            admin.post("/api/ml/", json=backend | {"basic_auth_pass": "wrong"}).status_code == 400
        )
        assert (
            admin.post("/api/ml/", json=backend | {"basic_auth_pass": token}).json()["state"]
            == "CO"
        )
        tasks = [task for task in tasks_of(both, round_id) if task["data"]["file"] in photos][:3]
        chosen = {"selectedItems": {"all": False, "included": [task["id"] for task in tasks]}}
        admin.post(f"/api/dm/actions?id=retrieve_tasks_predictions&project={project}", json=chosen)
        for task in tasks:
            predictions = admin.get(f"/api/tasks/{task['id']}/").json()["predictions"]
            (made,) = (one for one in predictions if one["model_version"] == "tagbooth starter")
            picture = both.api.get(f"items/{photos[task['data']['file']]}/picture/").content
            with Client(both.stack.model_url, token) as client:
                tags = client.tags(picture)["tags"]
            assert made["result"] == [
                choice_result(name, tags[name]["value"]) for name in SCHEMA.names
            ]
    page = open_task(browser, both, project_of(both, both.linked), EMAILS[1])
    expect(page.locator(CHOSEN)).to_have_count(len(SCHEMA.names))
    page.context.close()
    address = tasks_of(both, both.linked)[0]["data"]["image"]
    both.api.call("DELETE", f"rounds/{both.linked}/label-studio/")
    assert httpx.get(address, trust_env=False).status_code == 404


def test_it_imports_our_json_and_the_manuals_examples_run(both, shared_data, tmp_path):
    version = both.api.id_of("schemas/", "hairstyle")
    config = both.api.get(f"schemas/{version}/label-config/").text
    project = both.studio.admin.post(
        "/api/projects/", json={"title": "copy", "label_config": config}
    )
    tasks = json.loads(both.api.get(f"rounds/{both.round}/export/label-studio/").content)
    imported = both.studio.admin.post(
        f"/api/projects/{project.json()['id']}/import", json=tasks[:20]
    )
    assert imported.json()["annotation_count"] == 60
    shutil.copytree(shared_data / "label-studio", tmp_path, dirs_exist_ok=True)
    tmp_path.chmod(0o700)
    export = tmp_path / "export.json"  # this project has other photos called train/1.jpg
    write_atomically(export, export.read_bytes().replace(b"train", b"moved"))
    for number in range(1, 5):
        write_atomically(
            tmp_path / "photos" / "moved" / f"{number}.jpg", photo_bytes(5000 + number)
        )
    both.api.call("POST", "rounds/", name="pilot", version=version, count=2)
    assert "10 annotations of 4 items" in run_examples("label-studio.md", both.stack, tmp_path)
