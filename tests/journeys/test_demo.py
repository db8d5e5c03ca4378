import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from annotation_site.predictors.example import example_portrait
from tests.support.command import environment
from tests.support.stack import RunningStack

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command of a real wheel in a new venv, which borrows this one's libraries."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True)
    venv.create(folder / "venv", with_pip=True)
    (wheel,) = folder.glob("*.whl")
    subprocess.run([folder / "venv/bin/pip", "install", "--no-deps", wheel], check=True)
    (packages,) = (folder / "venv").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin/tagbooth"


def test_a_wheel_matches_and_runs_the_demo_twice_far_from_the_checkout(installed, tmp_path):
    home = tmp_path / "home"
    (tmp_path / "me.png").write_bytes(example_portrait())
    (tmp_path / "models.py").write_text("raise SystemExit('a file of the user was imported')")
    command = [installed, "match", "me.png", "--out", "avatars"]
    subprocess.run(command, cwd=tmp_path, env=environment(home), check=True)
    assert list((tmp_path / "avatars").glob("*.png"))

    with RunningStack(home, "demo", launcher=[installed], cwd=tmp_path) as first:
        assert (home / "example-avatar.png").read_bytes().startswith(b"\x89PNG")
        assert "simulated annotators" in first.signed_in().get("/rounds/1/").text
        assert httpx.get(f"{first.url}/static/rounds/work/work.js", trust_env=False).is_success
        assert "already running" in first.run("up", check=False).stderr
        rows = first.query("select * from rounds_assignment")
        assert first.stop() == []
        assert first.process.returncode == 0

    with RunningStack(home, "demo", launcher=[installed], cwd=tmp_path) as second:
        assert "Password:" not in second.output
        assert "your turn" in second.signed_in(password=first.password).get("/").text
        assert second.query("select * from rounds_assignment") == rows
        assert second.stop(signal.SIGKILL) == []


def test_the_demo_takes_a_folder_and_its_tags(unseen_photos, tmp_path):
    with RunningStack(tmp_path / "home", "demo", "--photos", unseen_photos) as stack:
        report = stack.json("agreement", "--round", "demo train")
        assert (report["schema"], report["annotations"]) == ("portrait", 36)
        assert "simulated" not in stack.signed_in().get("/rounds/1/").text
        password = stack.run("password", "manager").stdout.strip()
        assert "Rounds" in stack.signed_in(password=password).get("/").text
