"""What a client can do with avatar jobs. `owner` is its token's hash."""

import os
from pathlib import Path
from typing import Any

from avatar_engine.distil.run import Request, Run
from avatar_engine.editing import edit_of
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.photos import check_enough
from models.common.errors import InputError, Overloaded
from models.common.private_paths import without_paths
from serving.engine.config import engine_config
from serving.engine.looks import draft_look, keep_look
from serving.engine.queue import CPU, devices, waiting_jobs
from serving.engine.store import AVATARS, IDENTITIES, QUEUED, job_lock, stopped

MOST_QUEUED = 200
NO_GPU = "The model server has no GPU, and a full avatar would take it many hours."


def submit_job(
    owner: str,
    *,
    prompt: str,
    identity: str,
    edit: str,
    draft_only: bool,
    tags: dict[str, str],
    colours: dict[str, str],
    seed: int,
) -> dict[str, Any]:
    config, place = engine_config(), AVATARS.new_folder(owner)
    if edit:
        if identity or tags or colours or draft_only:
            raise InputError("An edit takes a prompt alone.", "bad_request")
        request, furnish = edit_of(Run.open(AVATARS.find(owner, edit)), prompt, place)
    else:
        person = Identity.open(IDENTITIES.find(owner, identity)) if identity else None
        if person and not draft_only:
            check_enough(person.person.photos)
        request = Request(
            prompt=prompt,
            settings=config.settings,
            sources=person.person.sources if person else config.sources,
            identity=os.path.relpath(person.folder, place) if person else None,
            tags=tags,
            colours=colours,
            seed=seed,
        ).checked()
    if not draft_only:
        _check_room(config.allows_cpu)

    def queued(aside: Path) -> None:
        if edit:
            furnish(aside)
        elif person:
            keep_look(aside, person)
        if draft_only:
            Run(aside, request).report(state="draft", stage="draft", done=1)
        else:
            (aside / QUEUED).touch()

    return _described(Run.start(place, request, queued))


def read_job(owner: str, name: str) -> dict[str, Any]:
    return _described(Run.open(AVATARS.find(owner, name)))


def cancel_job(owner: str, name: str) -> dict[str, Any]:
    run = Run.open(AVATARS.find(owner, name))
    with stopped(run.folder):
        if run.progress()["state"] in ("waiting", "interrupted"):
            run.report(state="cancelled")
    return _described(run)


def resume_job(owner: str, name: str) -> dict[str, Any]:
    run = Run.open(AVATARS.find(owner, name))
    if _described(run)["state"] in ("cancelled", "failed"):
        run.identity()  # raises if it is gone
        _check_room(engine_config().allows_cpu)
        with stopped(run.folder):
            run.report(state="waiting")
            (run.folder / QUEUED).touch()
    return _described(run)


def delete_job(owner: str, name: str) -> dict[str, Any]:
    place = AVATARS.find(owner, name)
    with stopped(place):
        AVATARS.remove(place)
    Path(job_lock(place).lock_file).unlink(missing_ok=True)
    return {"id": name, "state": "deleted"}


def _check_room(allows_cpu: bool) -> None:
    if not allows_cpu and devices() == [CPU]:
        raise InputError(NO_GPU, "no_gpu")
    if len(waiting_jobs()) >= MOST_QUEUED:
        raise Overloaded(f"{MOST_QUEUED} jobs are waiting already. Try again later.")


def _described(run: Run) -> dict[str, Any]:
    progress, line = run.progress(), waiting_jobs()
    state = "waiting" if progress["state"] == "interrupted" else progress["state"]
    return {
        "id": run.folder.name,
        "state": state,
        **{key: progress.get(key) for key in ("stage", "done", "total")},
        "error": progress.get("error") and without_paths(progress["error"]),
        "ahead": line.index(run.folder) if state == "waiting" and run.folder in line else 0,
        "prompt": run.request.prompt,
        "identity": run.request.identity and Path(run.request.identity).name,
        "from_photos": draft_look(run),
        "previews": run.preview_names(),
    }
