"""Submits, reads, stops and deletes avatar jobs. `owner` is the hash of the caller's token."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from avatar_engine.distil.run import Request, Run
from avatar_engine.distil.start import edit_of
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.photos import check_enough
from models.common.errors import InputError, Overloaded
from models.common.private_paths import without_paths
from serving.engine.config import engine_config
from serving.engine.queue import CPU, devices, waiting_jobs
from serving.engine.schemas import Appearance, Deleted, Job, NewJob
from serving.engine.store import AVATARS, IDENTITIES, QUEUED, job_lock, stopped

MAX_QUEUED = 200
NO_GPU = "The model server has no GPU, and a full avatar would take it many hours."
_APPEARANCE_FILE = "look.json"
"""A job keeps what its person's photos showed, so that its draft outlives the identity."""


def submit_job(owner: str, asked: NewJob) -> Job:
    """Makes a job's folder and, unless only a draft is asked for, puts it in the queue."""
    config, folder = engine_config(), AVATARS.new_folder(owner)
    if asked.edit:
        if asked.identity or asked.tags or asked.colours or asked.draft_only:
            raise InputError("An edit takes a prompt alone.", "bad_request")
        request, copy_parent = edit_of(open_job(owner, asked.edit), asked.prompt, folder)
    else:
        identity = Identity.open(IDENTITIES.find(owner, asked.identity)) if asked.identity else None
        if identity and not asked.draft_only:
            check_enough(identity.person.photos)
        request = Request(
            prompt=asked.prompt,
            settings=config.settings,
            sources=identity.person.sources if identity else config.sources,
            identity=os.path.relpath(identity.folder, folder) if identity else None,
            tags=asked.tags,
            colours=asked.colours,
            seed=asked.seed % 2**32,
        ).checked()
    if not asked.draft_only:
        _check_capacity(config.allows_cpu)

    def populate(staging: Path) -> None:
        if asked.edit:
            copy_parent(staging)
        elif identity:
            appearance = _appearance_of(identity).model_dump_json()
            (staging / _APPEARANCE_FILE).write_text(appearance, "utf-8")
        if asked.draft_only:
            Run(staging, request).report(state="draft", stage="draft", done=1)
        else:
            (staging / QUEUED).touch()

    return _described(Run.start(folder, request, populate))


def open_job(owner: str, job_id: str) -> Run:
    return Run.open(AVATARS.find(owner, job_id))


def read_job(owner: str, job_id: str) -> Job:
    return _described(open_job(owner, job_id))


def cancel_job(owner: str, job_id: str) -> Job:
    run = open_job(owner, job_id)
    with stopped(run.folder):
        if run.progress()["state"] in ("waiting", "interrupted"):
            run.report(state="cancelled")
    return _described(run)


def resume_job(owner: str, job_id: str) -> Job:
    run = open_job(owner, job_id)
    if _described(run).state in ("cancelled", "failed"):
        run.identity()  # This raises if the identity is gone.
        _check_capacity(engine_config().allows_cpu)
        with stopped(run.folder):
            run.report(state="waiting")
            (run.folder / QUEUED).touch()
    return _described(run)


def delete_job(owner: str, job_id: str) -> Deleted:
    folder = AVATARS.find(owner, job_id)
    with stopped(folder):
        AVATARS.remove(folder)
    Path(job_lock(folder).lock_file).unlink(missing_ok=True)
    return Deleted(id=job_id, state="deleted")


def appearance_from_photos(run: Run) -> Appearance | None:
    """Returns what a job's photos showed, or None if it kept no copy and its identity is gone."""
    if (kept := run.folder / _APPEARANCE_FILE).is_file():
        return Appearance.model_validate_json(kept.read_bytes())
    with suppress(InputError):
        return _appearance_of(run.identity())
    return None


def _check_capacity(allows_cpu: bool) -> None:
    if not allows_cpu and devices() == [CPU]:
        raise InputError(NO_GPU, "no_gpu")
    if len(waiting_jobs()) >= MAX_QUEUED:
        raise Overloaded(f"{MAX_QUEUED} jobs are waiting already. Try again later.")


def _appearance_of(identity: Identity | None) -> Appearance:
    if identity is None:
        return Appearance()
    return Appearance(tags=identity.person.tags, colours=identity.person.colours)


def _described(run: Run) -> Job:
    progress, queue = run.progress(), waiting_jobs()
    state: Any = "waiting" if progress["state"] == "interrupted" else progress["state"]
    return Job(
        id=run.folder.name,
        state=state,
        **{key: progress[key] for key in ("stage", "done", "total")},
        error=progress.get("error") and without_paths(progress["error"]),
        ahead=queue.index(run.folder) if state == "waiting" and run.folder in queue else 0,
        prompt=run.request.prompt,
        identity=run.request.identity and Path(run.request.identity).name,
        from_photos=appearance_from_photos(run),
        previews=run.preview_names(),
    )
