"""Runs the unit tests in work_page/ with Node's own test runner."""

import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.support.needs import lacking

SUITES = Path(__file__).with_name("work_page")


@pytest.mark.parametrize("suite", sorted(path.name for path in SUITES.glob("*.test.js")))
def test_the_scripts_of_the_work_page(suite, tmp_path):
    if not shutil.which("node"):
        lacking("Node.js 20 or later")
    # The scripts import each other by address, so they are laid out as the site serves them.
    for app in ("rounds", "ui"):
        shutil.copytree(finders.find(app), tmp_path / "static" / app)
    shutil.copy(SUITES / suite, tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    command = ["node", "--test", "--test-reporter=tap", suite]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0 and "# pass 0" not in run.stdout, run.stdout + run.stderr
