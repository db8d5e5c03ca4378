"""3D avatars with the miniature model, through real processes and a real browser."""

import io
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from serving.client import Client
from tests.support.avatar_server import MINIATURE
from tests.support.browser import PHONE, Visitor
from tests.support.gltf import validator_complaints
from tests.support.miniature.proof import write_photos
from tests.support.scenes import located_portrait
from tests.support.stack import RunningStack, wait_for

MISCOUNTED_BVH = Path(__file__).parents[1] / "data/failing/bvh/one_short.bvh"
JOB_SECONDS = 600


@pytest.fixture(autouse=True)
def with_the_miniature(body, monkeypatch):
    for name, value in MINIATURE.items():
        monkeypatch.setenv(name, value)


def drawn(visitor, how="still"):
    """The viewer's pixels."""
    viewer = visitor.page.locator("#viewer")
    expect(viewer).to_have_attribute("data-drawn", how, timeout=120_000)
    return np.asarray(Image.open(io.BytesIO(viewer.screenshot())).convert("RGB"), int)


def test_a_job_outlives_a_killed_server_and_is_drawn_in_chromium(browser, tmp_path):
    home = tmp_path / "home"
    with RunningStack(home) as first:
        manager = first.signed_in()
        manager.send_form("/avatars/", prompt="a person with yellow hair wearing a red shirt")
        (job,) = (home / "engine/avatars").glob("[!.]*")
        token = first.run("token", "journey").stdout.strip()
        with Client(first.model_url, token) as client:
            second_job = client.create_avatar("a person")["id"]
            wait_for((job / "checkpoints/shape-0000020.pt").exists, JOB_SECONDS)
            assert client.match(located_portrait())["matches"]
            assert (client.avatar(second_job)["state"], client.avatar(second_job)["ahead"]) == (
                "waiting",
                1,
            )
        assert first.stop(signal.SIGKILL) == []
    assert not (job / "avatar.glb").exists()
    early = (job / "previews/shape-00010.jpg").stat().st_mtime_ns

    with RunningStack(home) as stack, Client(stack.model_url, token) as client:
        assert client.cancel_avatar(second_job)["state"] == "cancelled"
        visitor = Visitor(browser, stack).sign_in(password=first.password)
        visitor.page.goto("/avatars/1/")
        expect(visitor.page.locator("#progress h2")).to_have_text(
            "Finished", timeout=JOB_SECONDS * 1000
        )
        expect(visitor.page.get_by_label("New prompt")).to_be_visible()
        assert (job / "previews/shape-00010.jpg").stat().st_mtime_ns == early, (
            "it did not start afresh"
        )
        red, green, blue = drawn(visitor).T
        assert ((red > green + 60) & (red > blue + 60)).mean() > 0.01, "the shirt is red"
        visitor.check_page()
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("link", name="Download the GLB").click()
        download.value.save_as(tmp_path / "avatar.glb")
        assert (tmp_path / "avatar.glb").read_bytes() == (job / "avatar.glb").read_bytes()

        wait_for(lambda: not (job / "checkpoints").exists())
        client.resume_avatar(second_job)
        wait_for(lambda: client.avatar(second_job)["previews"], JOB_SECONDS)
        assert (
            client.avatar_file(second_job, client.avatar(second_job)["previews"][0])[:2]
            == b"\xff\xd8"
        )
        assert visitor.faults == []

    # Ctrl-C in mid-run is no failure either.
    with RunningStack(home) as stack, Client(stack.model_url, token) as client:
        wait_for(lambda: client.avatar(second_job)["state"] in ("running", "done"), JOB_SECONDS)
        client.delete_avatar(second_job)
        assert list((home / "engine/avatars").glob("[!.]*")) == [job]
    assert validator_complaints(tmp_path / "avatar.glb") == []


def test_photos_become_an_avatar_that_is_turned_edited_rated_and_deleted(browser, tmp_path):
    photos = sorted(write_photos("ada", tmp_path / "photos").iterdir())
    (tmp_path / "stranger.jpg").write_bytes(located_portrait())
    with RunningStack(tmp_path / "home") as stack:
        visitor = Visitor(browser, stack).sign_in()
        page = visitor.page
        visitor.follow("3D avatars")
        visitor.follow("Upload photos")
        visitor.fill({"Who is it?": "Ada"})
        page.get_by_label("Photos", exact=True).set_input_files(
            [*photos, tmp_path / "stranger.jpg"]
        )
        page.get_by_label("This person agreed").check()
        visitor.press("Upload")
        expect(page.get_by_label("4.jpg")).to_have_value("body")
        visitor.check_page()
        visitor.fill({"stranger.jpg": "Leave out", "Prompt": "[V] with yellow hair"})
        visitor.press("Make a full avatar")

        front = drawn(visitor)
        page.locator("#viewer").press("ArrowLeft")
        wait_for(lambda: (drawn(visitor) != front).any(axis=2).mean() > 0.02)
        page.get_by_role("button", name="Walk").click()
        assert (drawn(visitor, "moving") != drawn(visitor, "moving")).any()
        page.locator("input[name=bvh]").set_input_files(MISCOUNTED_BVH)
        visitor.sees("The header of one_short.bvh says 4 frames, but the file holds 3.")
        page.get_by_role("button", name="Stand").click()
        expect(page.get_by_label("New prompt")).to_be_visible(timeout=JOB_SECONDS * 1000)
        page.set_viewport_size(PHONE)
        visitor.check_page()
        visitor.fill({"New prompt": "[V] with blue hair"})
        visitor.press("Edit")
        visitor.sees("before the edit")
        visitor.press("Cancel")
        visitor.sees("Cancelled")

        page.goto("/avatars/rate/")
        visitor.fill({"Name": "looks", "Judges an avatar": 1})
        visitor.tick("Avatars", "Ada with yellow hair")
        visitor.press("Start the study")
        visitor.wait_for_job()
        visitor.follow("Open the study")
        study = page.url
        visitor.follow("Work on it")
        assert visitor.next_assignment()
        visitor.sees("This person with yellow hair")
        visitor.check_page()
        visitor.keys("4", "3", "2", "5", "Enter")
        assert not visitor.next_assignment()
        visitor.wait_until_saved()
        page.goto(study)
        expect(page.get_by_role("row", name="geometry quality")).to_contain_text("2.00")
        page.goto("/avatars/")
        visitor.check_page()

        for address in ("people/1", "1", "2"):
            page.goto(f"/avatars/{address}/delete/")
            visitor.press("Delete")
        kept = [*(stack.home / "engine").rglob("[!.]*"), *(stack.home / "files").rglob("*")]
        assert [path for path in kept if path.is_file()] == []
        assert page.goto(study).ok
        assert visitor.faults == []
