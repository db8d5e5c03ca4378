"""The manual's examples of the two APIs, and their reference pages."""

import re
import shutil
from zipfile import ZipFile

import pytest
import typer
from playwright.sync_api import expect

from annotation_site.predictors.example import example_portrait
from tagbooth.cli import app
from tests.support.examples import DOCS, run_examples
from tests.support.pictures import photo_bytes


@pytest.fixture(scope="module")
def folder(tmp_path_factory, unseen_photos):
    folder = tmp_path_factory.mktemp("reader")
    (folder / "me.jpg").write_bytes(example_portrait())
    shutil.make_archive(folder / "photos", "zip", unseen_photos.parent)
    return folder


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        (
            "api.md",
            ["Will add 12 photos", "Added 12 photos", "1 done", "file,annotator,top_length"],
        ),
        ("tutorial-client.md", ["lorelei", "no_face", "Saved me.glb"]),
        ("model-server.md", ['"matches"']),
        ("avatar-service.md", ["draft"]),
    ],
)
def test_a_pages_examples_run(stack, folder, body, page, printed):
    output = run_examples(page, stack, folder)
    assert [text for text in printed if text not in output] == [], output


def test_the_script_has_run_a_design_round_from_schema_to_export(stack, folder):
    assert stack.query("select count(*) from rounds_round where name like 'sketch %'") == [(2,)]
    assert (folder / "sketch.csv").read_text().count("\n") == 1 + 2 * 10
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


def test_the_manual_names_every_command_and_variable_and_its_links_lead_somewhere():
    pages = {path: path.read_text() for path in [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]}
    for path, text in pages.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            linked = (path.parent / target).resolve() if target else path
            assert linked.exists(), (path.name, target)
            headings = re.findall(r"^#+ (.*)", pages.get(linked, ""), re.M)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert not anchor or anchor in slugs, (path.name, target, anchor)
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"`{name}" not in pages[DOCS / "commands.md"]] == []
    packages = ("annotation_site", "models", "serving")
    source = "".join(
        file.read_text() for one in packages for file in (DOCS.parent / one).rglob("*.py")
    )
    variables = set(re.findall(r"\bTAGBOOTH_[A-Z_]*[A-Z]\b", source))
    assert [name for name in variables if name not in pages[DOCS / "configuration.md"]] == []
