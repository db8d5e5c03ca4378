"""From a prompt, a person or both to an avatar, in a run's folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch

from avatar_engine.body.smplx_body import smplx_body
from avatar_engine.distil.head import repainted_parts
from avatar_engine.distil.loop import Distillation
from avatar_engine.distil.meshing import avatar_of
from avatar_engine.distil.run import Request, Run, Watcher
from avatar_engine.distil.start import person_of, starting_avatar, starting_figure
from avatar_engine.distil.texturing import TexturedMesh, texture_settings
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.export.turntable import viewpoints
from avatar_engine.field.mlp import MlpField
from avatar_engine.field.neus import Field
from avatar_engine.field.start import starting_field
from avatar_engine.figure.figure import Figure
from avatar_engine.guidance.loading import load_adapter, load_networks
from avatar_engine.guidance.safety import Checker, checker_of
from avatar_engine.guidance.score import Denoisers
from avatar_engine.guidance.sources import Sources
from avatar_engine.guidance.stable import Networks, StableDenoiser
from avatar_engine.personalise.identity import PARTS, Identity
from avatar_engine.personalise.wording import personal_prompt
from models.common.errors import TagboothError
from models.devices import best_device, explaining_memory

RESULTS = ("turntable.webp", "avatar.obj", "avatar.glb")
_CHECKED_SIZE = 224
_DISTILLING_ADVICE = (
    "Start a new run with a smaller size in stages, a smaller render_size or a larger voxel, "
    "such as: --set 'stages=[[384, 2000]]' --set voxel=0.008"
)
_TUNING_ADVICE = "Start a new identity with --set tuning.batch=1, or also --set tuning.size=384."


def create(
    request: Request,
    folder: Path,
    watch: Watcher = lambda *_: None,
    *,
    add_files: Callable[[Path], object] = lambda _: None,
    denoisers: Denoisers | None = None,
) -> Path:
    """Runs every stage, and returns the GLB's path. The same call resumes a run that stopped.

    `add_files` adds files to a new run's folder: an identity, or the avatar to edit.
    """
    Run.check_folder(folder, request)
    if request.body.smplx:
        smplx_body(request.body.smplx)  # so that a wrong file is named before a long download
    with_pose = bool(request.settings.pose_control or request.identity)
    networks = None if denoisers else open_networks(request.sources, pose=with_pose)
    run = Run.start(folder, request, add_files)
    with run.working(), explaining_memory(_DISTILLING_ADVICE), _deterministic():
        person = person_of(run)
        figure = starting_figure(request, person, folder)
        if networks:
            identity = run.identity()
            if identity and not identity.is_trained:
                train_identity(identity, run.watched(watch), networks)
            denoisers = stable_denoisers(request, figure, networks, identity)
        assert denoisers
        is_unsafe = checker_of(networks.pipeline) if networks else None
        stage = partial(
            Distillation, run=run, body=figure.body, denoisers=denoisers, is_unsafe=is_unsafe
        )
        start = starting_avatar(run, person, figure.body) if request.keeps_head else None
        avatar = _shaped(run, figure, start, stage, watch)
        if request.settings.texture_steps:
            only_part = avatar.parts[0].name  # An older run's single mesh has another name.
            repainted = repainted_parts(request) if len(avatar.parts) > 1 else {only_part}
            mesh = TexturedMesh(avatar, repainted).to(best_device())
            settings = texture_settings(request.settings, mesh.paints)
            stage("texture", mesh, mesh.render, settings).train(watch)
            avatar = mesh.avatar()
        _save(run, grounded(avatar), is_unsafe, watch)
    return run.result


def open_networks(sources: Sources, *, pose: bool) -> Networks:
    with explaining_memory("The model alone does not fit. Close other programs that use it."):
        return load_networks(sources, best_device(), pose=pose)


def train_identity(identity: Identity, watch: Watcher, networks: Networks) -> None:
    from avatar_engine.body.anny_body import anny_body
    from avatar_engine.personalise.tuning import fine_tune

    with explaining_memory(_TUNING_ADVICE), _deterministic():
        fine_tune(identity, networks, anny_body(), watch)


def stable_denoisers(
    request: Request, figure: Figure, networks: Networks, identity: Identity | None = None
) -> Denoisers:
    prompt = personal_prompt(request.prompt, identity.person.tags) if identity else request.prompt
    if identity:
        for part in PARTS:
            load_adapter(networks, identity.adapter(part), part)
    denoiser = partial(StableDenoiser, networks, prompt, figure.body.keypoints, request.settings)
    return {part: denoiser(part if identity else None) for part in PARTS}


def fresh_field(figure: Figure, request: Request) -> Field:
    torch.manual_seed(request.seed)
    return starting_field(figure, request.settings).to(best_device())


def _shaped(
    run: Run,
    figure: Figure,
    start: Avatar | None,
    stage: Callable[..., Distillation],
    watch: Watcher,
) -> Avatar:
    """Distils the field, and returns it as a meshed avatar."""
    settings, meshed = run.request.settings, run.checkpoints / "mesh.glb"
    field, tell = fresh_field(figure, run.request), run.watched(watch)

    def fit() -> None:
        if isinstance(field, MlpField):
            field.fit(settings.fitting_steps, partial(tell, "fitting"))

    stale = [meshed, *run.checkpoints.glob("texture-*")]

    def watch_shape(stage: str, done: int, total: int) -> None:
        # What was made from an earlier end of this stage no longer belongs to it.
        while stale:
            stale.pop().unlink(missing_ok=True)
        watch(stage, done, total)

    stage("shape", field, field.render, settings).train(watch_shape, fit)
    if not meshed.is_file():
        tell("meshing", 0, 1)
        save_avatar(avatar_of(field, figure.body, settings, start), meshed)
    # Read back even when just made, so that an unbroken run goes on from what a resumed one would.
    return read_glb(meshed)[0]


def _save(run: Run, avatar: Avatar, is_unsafe: Checker | None, watch: Watcher) -> None:
    """Writes the results, unless the safety checker flags them. Then all that was drawn goes."""
    settings = run.request.settings
    if is_unsafe and is_unsafe(viewpoints(avatar, _CHECKED_SIZE, count=4)):
        run.discard_drawings()
        message = "The model's safety checker flagged the avatar, so it was not kept."
        raise TagboothError(f"{message} Try another prompt or seed.", "unsafe")
    for done, name in enumerate(RESULTS):
        run.report(stage="saving", done=done, total=len(RESULTS))
        watch("saving", done, len(RESULTS))
        save_avatar(avatar, run.folder / name, film_size=settings.turntable_size)
    run.report(state="done", done=len(RESULTS))


@contextmanager
def _deterministic() -> Iterator[None]:
    before = torch.are_deterministic_algorithms_enabled()
    if best_device().type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(before)
