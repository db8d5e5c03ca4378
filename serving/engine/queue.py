"""Runs queued jobs, one at a time on each device, each in a process of its own."""

import logging
import os
import socket
import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from models.common.processes import Child
from serving.engine.store import AVATARS, QUEUED, job_lock

CPU = "cpu"
_POLL_SECONDS = 0.3
_SECONDS_TO_STOP = 8
_RUNNER = f"{__package__}.runner"

log = logging.getLogger(__name__)


@cache
def devices() -> list[str]:
    """Lists the GPUs, or else the CPU. A child process asks, so the service needs no PyTorch."""
    with Child(_RUNNER, "--count", stdout=subprocess.PIPE) as counter:
        gpus = range(int(counter.communicate()[0]))
    named = os.environ.get("CUDA_VISIBLE_DEVICES", "").split(",")
    return [named[gpu].strip() if any(named) else str(gpu) for gpu in gpus] or [CPU]


def waiting_jobs() -> list[Path]:
    """Lists the queued jobs' folders, oldest first. A running job is among them until it ends."""
    jobs = []
    for job in AVATARS.all():
        with suppress(FileNotFoundError):
            jobs.append(((job / QUEUED).stat().st_mtime_ns, job))
    return [job for _, job in sorted(jobs)]


class JobQueue:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        threading.Thread(target=self._start_workers, daemon=True).start()

    def stop(self) -> None:
        """Stops running jobs. They stay queued, and resume from their checkpoints next time."""
        self._stopping.set()

    def _start_workers(self) -> None:
        while not waiting_jobs():
            if self._stopping.wait(_POLL_SECONDS):
                return
        for device in devices():
            threading.Thread(target=self._work, args=[device], daemon=True).start()

    def _work(self, device: str) -> None:
        # Engines on one machine share its devices.
        lock = FileLock(AVATARS.folder / f".{socket.gethostname()}-{device.replace('/', '-')}.lock")
        while not self._stopping.wait(_POLL_SECONDS):
            try:
                with lock:
                    any(self._run(job, device) for job in waiting_jobs())
            except Exception:
                log.exception("The queue of avatar jobs met an error")
                self._stopping.wait(10)

    def _run(self, job: Path, device: str) -> bool:
        """Runs a job to its end. Returns False at once if another engine has it."""
        try:
            with job_lock(job).acquire(blocking=False):
                if (job / QUEUED).exists():
                    self._watch(job, device)
        except Timeout:
            return False
        return True

    def _watch(self, job: Path, device: str) -> None:
        variables = {
            "CUDA_VISIBLE_DEVICES": "" if device == CPU else device,
            # A core is left for /match.
            "OMP_NUM_THREADS": str(max(1, (os.cpu_count() or 1) - 1)),
        }
        with (
            (job / "log.txt").open("ab") as output,
            Child(_RUNNER, job, variables=variables, stdout=output, stderr=output) as runner,
        ):
            while runner.poll() is None:
                if self._stopping.wait(_POLL_SECONDS) or not (job / QUEUED).exists():
                    return
        # A server that is stopping may end the runner a moment before it tells this queue.
        if runner.returncode and not self._stopping.wait(_SECONDS_TO_STOP):
            from avatar_engine.distil.run import Run

            if (run := Run.open(job)).progress()["state"] != "failed":
                cause = f"The job's process ended with status {runner.returncode}. Is memory short?"
                run.report(state="failed", error=cause)
        if not self._stopping.is_set():
            (job / QUEUED).unlink(missing_ok=True)
