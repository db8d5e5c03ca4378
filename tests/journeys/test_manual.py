"""The manual's examples of the two APIs, and their reference pages."""

import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from annotation_site.predictors.example import example_portrait
from tests.support.examples import run_examples
from tests.support.pictures import photo_bytes, write_photos


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "me.jpg").write_bytes(example_portrait())
    return tmp_path


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("tutorial-client.md", ["lorelei", "no_face", "Saved me.glb"]),
        ("model-server.md", ['"matches"']),
        ("avatar-service.md", ["draft"]),
    ],
)
def test_a_pages_examples_run(stack, folder, body, page, printed):
    output = run_examples(page, stack, folder)
    assert [text for text in printed if text not in output] == [], output


def test_the_api_pages_examples_run_a_design_round_from_schema_to_export(stack, folder):
    shutil.make_archive(folder / "photos", "zip", write_photos(folder / "unzipped", 12))
    output = run_examples("api.md", stack, folder)
    printed = ["Will add 12 photos", "Added 12 photos", "1 done", "file,annotator,top_length"]
    assert [text for text in printed if text not in output] == [], output
    assert stack.query("select count(*) from rounds_round where name like 'sketch %'") == [(2,)]
    photos = [line for line in (folder / "sketch.csv").read_text().splitlines() if ".png," in line]
    assert len(photos) == 2 * 10
    assert "README.md" in ZipFile(folder / "sketch.zip").namelist()


def test_an_import_on_the_page_shows_its_plan_and_waits(stack, visitor, tmp_path):
    (tmp_path / "new.png").write_bytes(photo_bytes(9000))
    manager, stored = visitor().sign_in(), "select count(*) from library_item where name='new.png'"
    manager.page.goto("/photos/import/")
    manager.page.get_by_label("A zip, or photos").set_input_files(tmp_path / "new.png")
    manager.press("Check")
    expect(manager.page.get_by_text("Will add 1 photo")).to_be_visible(timeout=60_000)
    manager.check_page()
    assert stack.query(stored) == [(0,)]
    manager.press("Import")
    manager.wait_for_job()
    assert stack.query(stored) == [(1,)]


def test_both_references_open_with_nothing_from_elsewhere_and_make_calls(stack, visitor):
    reader = visitor().sign_in()
    reader.page.goto("/api/docs/#/accounts/read_me")
    reader.page.get_by_text("See whose token this is").click()
    reader.page.get_by_role("button", name="Try it out").click()
    reader.page.get_by_role("button", name="Execute").click()
    expect(reader.page.locator(".live-responses-table")).to_contain_text('"manager"')
    reader.page.goto(f"{stack.model_url}/docs")
    reader.sees("Match Photo")
    reader.faults = [fault for fault in reader.faults if not str(fault).startswith(stack.model_url)]
