"""From a prompt to an avatar, in a run's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from avatar_engine.distil.loop import Distillation, Watcher
from avatar_engine.distil.meshing import avatar_of
from avatar_engine.distil.run import Cancelled, Request, Run
from avatar_engine.distil.texture import TexturedMesh, texture_settings
from avatar_engine.export.avatar import Avatar, grounded
from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.field.mlp import MlpField
from avatar_engine.field.neus import Field
from avatar_engine.field.start import starting_field
from avatar_engine.figure.figure import LIFELIKE_HEAD, Dresser, Figure, bare_figure, greyed
from avatar_engine.figure.style import checked_style
from avatar_engine.guidance.loading import load_networks
from avatar_engine.guidance.score import Denoisers
from avatar_engine.guidance.stable import Networks, StableDenoiser

RESULTS = ("turntable.webp", "avatar.obj", "avatar.glb")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def starting_figure(request: Request) -> Figure:
    style, body = checked_style(request.tags, request.colours), request.body.load()
    if request.start == "body":
        return bare_figure(body)
    figure = Dresser(body, style, LIFELIKE_HEAD).figure(style)
    return greyed(figure) if request.start == "grey" else figure


def stable_denoisers(
    request: Request, figure: Figure, networks: Networks | None = None
) -> Denoisers:
    networks = networks or load_networks(
        request.model, request.pose_model, best_device(), request.layout
    )
    return {
        part: StableDenoiser(networks, request.prompt, figure.body.keypoints, request.settings)
        for part in ("face", "body")
    }


def create(
    request: Request,
    folder: Path,
    watch: Watcher = lambda *_: None,
    denoisers: Denoisers | None = None,
) -> Path:
    """→ the GLB. The same call carries on a run that was cancelled or killed."""
    Run.check_folder(folder, request)
    figure = starting_figure(request)
    denoisers = denoisers or stable_denoisers(request, figure)
    run = Run.start(folder, request)
    with run.working(), _repeatable():
        avatar = _shaped(run, figure, denoisers, watch)
        if request.settings.texture_steps:
            mesh, settings = (
                TexturedMesh(avatar).to(best_device()),
                texture_settings(request.settings),
            )
            Distillation("texture", mesh, mesh.render, settings, run, figure.body, denoisers).train(
                watch
            )
            avatar = mesh.avatar()
        avatar = grounded(avatar)
        for done, name in enumerate(RESULTS):
            run.report(stage="saving", done=done, total=len(RESULTS))
            watch("saving", done, len(RESULTS))
            save_avatar(avatar, folder / name, film_size=request.settings.turntable_size)
        run.report(state="done", done=len(RESULTS))
    return folder / RESULTS[-1]


def fresh_field(figure: Figure, request: Request) -> Field:
    torch.manual_seed(request.seed)
    return starting_field(figure, request.settings).to(best_device())


def _shaped(run: Run, figure: Figure, denoisers: Denoisers, watch: Watcher) -> Avatar:
    """The field, distilled and meshed."""
    settings, meshed = run.request.settings, run.checkpoints / "mesh.glb"
    field = fresh_field(figure, run.request)

    def fitting_steps() -> Iterator[int]:
        for step in range(settings.fitting_steps):
            if run.is_cancelled:
                raise Cancelled
            if step % 100 == 0:
                run.report(stage="fitting", done=step, total=settings.fitting_steps)
            watch("fitting", step, settings.fitting_steps)
            yield step

    def fit() -> None:
        if isinstance(field, MlpField):
            field.fit(fitting_steps(), settings.fitting_steps)

    def watch_shape(stage: str, done: int, total: int) -> None:
        # What was made from an earlier end of this stage no longer belongs to it.
        for stale in (meshed, *run.checkpoints.glob("texture-*")):
            stale.unlink(missing_ok=True)
        watch(stage, done, total)

    shaping = Distillation("shape", field, field.render, settings, run, figure.body, denoisers)
    shaping.train(watch_shape, fit)
    if not meshed.is_file():
        run.report(stage="meshing", done=0, total=1)
        watch("meshing", 0, 1)
        save_avatar(avatar_of(field, figure.body, settings), meshed)
    # Read back even when just made, so that an unbroken run goes on from what a resumed one would.
    return read_glb(meshed)[0]


@contextmanager
def _repeatable() -> Iterator[None]:
    before = torch.are_deterministic_algorithms_enabled()
    if best_device().type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(before)
