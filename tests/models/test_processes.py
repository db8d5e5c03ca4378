"""Real parents and children. Each test writes the modules that they run."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise

import psutil
import pytest

from models.common import processes
from models.common.processes import Child
from tests.support.model_server import all_ended, eventually

SLEEPER = "import time; print('asleep', flush=True); time.sleep(600)"
# Its own child is not a `Child`, like the ranks that a training launcher starts.
LAUNCHER = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SLEEPER!r}])"
SUPERVISOR = """
from models.common.processes import Supervisor
with Supervisor() as supervisor:
    supervisor.start("part", "part")
    supervisor.run_forever()
"""


@pytest.fixture
def write_part(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return (tmp_path / "part.py").write_text


@contextmanager
def supervising(*launcher):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*launcher, sys.executable, "-c", SUPERVISOR]
    with subprocess.Popen(command, start_new_session=True, **streams) as parent:
        try:
            yield parent
        finally:
            parent.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_to_the_parents_group_quietly_ends_every_descendant(write_part, number):
    write_part(LAUNCHER)
    with supervising("env", "--default-signal") as parent:
        parent.stdout.readline()
        descendants = psutil.Process(parent.pid).children(recursive=True)
        assert len(descendants) == 2
        os.killpg(parent.pid, number)
        eventually(lambda: all_ended(descendants))  # while the parent is a zombie
        assert parent.communicate() == ("", "")
        assert parent.returncode == (-number if number == signal.SIGKILL else 0)


def test_nohup_is_honoured(write_part):
    write_part(SLEEPER)
    with supervising("nohup") as parent:
        parent.stdout.readline()
        parent.send_signal(signal.SIGHUP)
        psutil.Process(parent.pid).children()[0].kill()
        assert parent.stdout.readline() == "asleep\n"


def test_a_child_that_keeps_stopping_is_restarted_ever_later(write_part):
    write_part("import time; print(time.time()); raise SystemExit(3)")
    with supervising() as parent:
        starts = [float(parent.stdout.readline()) for _ in range(3)]
        reports = [parent.stderr.readline() for _ in range(3)]
    pattern = r"The part stopped with status 3, and will start again in (.+) s\.\n"
    assert [re.fullmatch(pattern, report)[1] for report in reports] == ["0.5", "1", "2"]
    first, second = (later - earlier for earlier, later in pairwise(starts))
    assert first >= 0.5 and second >= 1


def test_a_child_that_ignores_the_request_to_stop_is_killed(write_part, monkeypatch):
    monkeypatch.setattr(processes, "_STOP_SECONDS", 0.1)
    write_part(f"import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); {SLEEPER}")
    with Child("part", stdout=subprocess.PIPE) as child:
        child.stdout.readline()
    assert child.returncode == -signal.SIGKILL


def test_a_child_gets_its_arguments_and_an_empty_standard_input(write_part):
    """On Windows, a pipe there that a thread reads would hang the import of NumPy."""
    write_part("import os, sys; print(sys.argv[1:], os.environ['WORD'], repr(sys.stdin.read()))")
    with Child("part", "a b", 2, variables={"WORD": "x"}, stdout=subprocess.PIPE) as child:
        assert child.communicate(timeout=60)[0] == b"['a b', '2'] x ''\n"
