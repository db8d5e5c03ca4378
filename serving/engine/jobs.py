"""Submits, reads, stops and deletes avatar jobs. `owner` is the hash of the caller's token."""

import os
from pathlib import Path
from typing import Any

from avatar_engine.distil.run import Request, Run
from avatar_engine.distil.start import edit_of
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.photos import check_enough
from models.common.errors import InputError, Overloaded
from models.common.private_paths import without_paths
from serving.engine.config import engine_config
from serving.engine.draft_files import remove_from_identities
from serving.engine.drafts import (
    APPEARANCE_FILE,
    KeptDraft,
    appearance_from_photos,
    appearance_of,
    forget_faces,
)
from serving.engine.queue import CPU, devices, waiting_jobs
from serving.engine.schemas import Appearance, Changes, Deleted, Job, NewJob
from serving.engine.store import AVATARS, IDENTITIES, QUEUED, job_lock, stopped

MAX_QUEUED = 200
NO_GPU = "The model server has no GPU, and a full avatar would take it many hours."


def submit_job(owner: str, asked: NewJob) -> Job:
    """Makes a job's folder and, unless only a draft is asked for, puts it in the queue."""
    config, folder = engine_config(), AVATARS.new_folder(owner)
    if asked.edit:
        return _submit_edit(open_job(owner, asked.edit), asked, folder)
    identity = Identity.open(IDENTITIES.find(owner, asked.identity)) if asked.identity else None
    if identity and not asked.draft_only:
        check_enough(identity.person.photos)
    request = Request(
        prompt=asked.prompt,
        settings=config.settings,
        sources=identity.person.sources if identity else config.sources,
        identity=os.path.relpath(identity.folder, folder) if identity else None,
        look=asked.look or "stylised",
        tags=asked.tags,
        colours=asked.colours,
        seed=asked.seed % 2**32,
    )
    # Tags or colours are enough for a draft, which checks them itself.
    if asked.prompt or not (asked.draft_only and (asked.tags or asked.colours)):
        request.checked()
    if not asked.draft_only:
        _check_capacity(config.allows_cpu)
    seen = appearance_of(identity) if identity else None
    return _start(Run(folder, request), KeptDraft.new(asked, identity), seen, asked.draft_only)


def change_draft(owner: str, job_id: str, changes: Changes) -> Job:
    run = open_job(owner, job_id)
    if not _is_draft(run):
        message = "Only a draft_only job changes in place. Give a finished one as `edit`."
        raise InputError(message, "not_ready")
    # Of two changes at once, the second goes on from the first.
    with job_lock(run.folder):
        KeptDraft.of(run).changed(run, changes).save(run)
    return _described(run)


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
        # Before, so that a crash leaves no face behind, and after, for one that was being written.
        remove_from_identities(job_id)
        AVATARS.remove(folder)
        remove_from_identities(job_id)
    forget_faces()
    Path(job_lock(folder).lock_file).unlink(missing_ok=True)
    return Deleted(id=job_id, state="deleted")


def _submit_edit(parent: Run, asked: NewJob, folder: Path) -> Job:
    if _is_draft(parent):
        if asked.identity:
            raise InputError("An edit keeps its draft's person, and takes no other.", "bad_request")
        draft = KeptDraft.of(parent).changed(parent, asked)
        run = Run(folder, parent.request.model_copy(update={"prompt": asked.prompt}))
        return _start(run, draft, appearance_from_photos(parent), draft_only=True)
    if any((asked.identity, asked.tags, asked.colours, asked.look, asked.detail, asked.draft_only)):
        raise InputError("An edit of a finished avatar takes a prompt alone.", "bad_request")
    request, copy_parent = edit_of(parent, asked.prompt, folder)
    _check_capacity(engine_config().allows_cpu)

    def populate(staging: Path) -> None:
        copy_parent(staging)
        (staging / QUEUED).touch()

    return _described(Run.start(folder, request, populate))


def _start(run: Run, draft: KeptDraft, seen: Appearance | None, draft_only: bool) -> Job:
    def populate(staging: Path) -> None:
        if seen:
            (staging / APPEARANCE_FILE).write_text(seen.model_dump_json(), "utf-8")
        if draft_only:
            Run(staging, run.request).report(state="draft", stage="draft", done=1)

    Run.start(run.folder, run.request, populate)
    try:
        draft.save(run)
        if not draft_only:
            (run.folder / QUEUED).touch()
    except BaseException:  # The client never learns this id, and so could never delete the job.
        remove_from_identities(run.folder.name)
        AVATARS.remove(run.folder)
        raise
    return _described(run)


def _is_draft(run: Run) -> bool:
    return bool(run.progress()["state"] == "draft")


def _check_capacity(allows_cpu: bool) -> None:
    if not allows_cpu and devices() == [CPU]:
        raise InputError(NO_GPU, "no_gpu")
    if len(waiting_jobs()) >= MAX_QUEUED:
        raise Overloaded(f"{MAX_QUEUED} jobs are waiting already. Try again later.")


def _described(run: Run) -> Job:
    progress, queue = run.progress(), waiting_jobs()
    state: Any = "waiting" if progress["state"] == "interrupted" else progress["state"]
    request = run.request
    draft = None if request.is_edit else KeptDraft.of(run).described()
    keeps_face = bool(request.identity) and (request.look == "lifelike" or not request.keeps_head)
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
        draft=draft,
        holds_face=(keeps_face and state != "draft") or bool(draft and draft.look == "lifelike"),
    )
