"""`python -m annotation_site.tethered MODULE ARGUMENT...` runs a module until standard input ends.

A parent that holds the other end of that pipe leaves nothing running, even if it is killed.
"""

import os
import runpy
import sys
import threading
from contextlib import suppress

import psutil

# -P keeps a `models` folder in the current directory from shadowing ours.
TETHERED = ("-P", "-m", "annotation_site.tethered")


def kill_family(process: psutil.Process) -> None:
    """Parents first, so that none takes a child's death for a failure; but this process last."""
    family = [process, *process.children(recursive=True)]
    for member in sorted(family, key=lambda member: member.pid == os.getpid()):
        with suppress(psutil.NoSuchProcess):
            member.kill()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    kill_family(psutil.Process())


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
