"""An exact denoiser stands in for the diffusion model, in the loop that users run."""

import json
import shutil
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
import torch

from avatar_engine import pipeline
from avatar_engine.distil import loop
from avatar_engine.distil.head import BODY
from avatar_engine.distil.meshing import avatar_of
from avatar_engine.distil.run import Cancelled, Request, Run
from avatar_engine.distil.start import starting_avatar, starting_figure
from avatar_engine.distil.texturing import TexturedMesh
from avatar_engine.export.read_glb import read_glb
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.shapes import capsule, ellipsoid
from avatar_engine.geometry.studio import seen
from avatar_engine.likeness import Likeness
from avatar_engine.presets import load_settings, preset_names
from models.common.errors import Diverged, InputError
from tests.support.exact_denoiser import ExactDenoiser, coated_target, likeness
from tests.support.gltf import validator_complaints

SIZE = 48
SMALL = {
    "render_size": SIZE,
    "voxel": 0.025,
    "faces": 6000,
    "texture_size": 256,
    "turntable_size": 32,
}


@pytest.fixture(scope="module")
def denoiser(body):
    return ExactDenoiser(coated_target(body))


def request_for(steps, preset="default", **changes):
    settings = load_settings(preset, SMALL | {"stages": [[SIZE, steps]]} | changes)
    return Request(prompt="unused", settings=settings, start="body")


def shaping(request, folder, denoiser):
    figure = starting_figure(request)
    field, denoisers = pipeline.fresh_field(figure, request), {"face": denoiser, "body": denoiser}
    run = Run.start(folder, request)
    return loop.Distillation(
        "shape", field, field.render, request.settings, run, figure.body, denoisers
    )


def recovers(denoiser, folder):
    distillation = shaping(request_for(140), folder, denoiser)
    distillation.train(lambda *_: None)
    iou, psnr = likeness(distillation.render, denoiser.target, SIZE)
    return iou >= 0.95 and psnr >= 25


def test_a_bare_body_grows_long_hair_and_a_coat(denoiser, tmp_path):
    iou, psnr = likeness(
        shaping(request_for(0), tmp_path / "start", denoiser).render, denoiser.target, SIZE
    )
    assert iou < 0.8
    assert psnr < 15
    assert recovers(denoiser, tmp_path / "run")


def test_not_with_the_gradient_flipped(denoiser, tmp_path, monkeypatch):
    true = loop.score_gradient
    monkeypatch.setattr(loop, "score_gradient", lambda *arguments: -true(*arguments))
    assert not recovers(denoiser, tmp_path / "run")


@pytest.mark.parametrize("flip", ["picture", "orbit"])
def test_not_with_the_camera_flipped(denoiser, tmp_path, monkeypatch, flip):
    true = Camera.axes.func
    flips = {
        "picture": lambda camera: true(camera) * [[-1], [1], [1]],
        "orbit": lambda camera: true(replace(camera, azimuth=-camera.azimuth)),
    }
    monkeypatch.setattr(Camera, "axes", property(flips[flip]))
    assert not recovers(denoiser, tmp_path / "run")


def test_the_exported_avatar_is_the_figure_and_the_texture_pass_improves_it(denoiser, tmp_path):
    request, folder = request_for(140, texture_steps=40), tmp_path / "run"
    glb = pipeline.create(request, folder, denoisers={"face": denoiser, "body": denoiser})
    meshed, finished = (read_glb(path)[0] for path in (folder / "checkpoints/mesh.glb", glb))
    repainted = replace(meshed.parts[0], texture=finished.parts[0].texture)
    (iou, before), (_, after) = (
        likeness(TexturedMesh(avatar, [BODY]).render, denoiser.target, SIZE)
        for avatar in (meshed, replace(meshed, parts=[repainted]))
    )
    assert iou > 0.93
    assert after > max(before, 24)
    assert finished.mesh.vertices[:, 1].min() == pytest.approx(0, abs=1e-6)
    assert Run.open(folder).progress()["state"] == "done"
    assert {"avatar.obj", "turntable.webp", "texture-00040.jpg"} < {
        p.name for p in folder.rglob("*")
    }
    assert validator_complaints(glb) == []


@pytest.mark.parametrize("preset", preset_names())
def test_every_preset_takes_two_steps_at_two_sizes(preset, denoiser, tmp_path):
    request = request_for(0, preset, render_size=16, stages=[[24, 1], [32, 1]])
    distillation = shaping(request, tmp_path / "run", denoiser)
    before = [parameter.clone() for parameter in distillation.model.parameters()]
    distillation.train(lambda *_: None)
    assert not any(map(torch.equal, before, distillation.model.parameters()))


def test_a_cancelled_run_resumes_to_the_same_field(denoiser, tmp_path):
    whole, first = (shaping(request_for(8), tmp_path / name, denoiser) for name in "ab")
    whole.train(lambda *_: None)
    with pytest.raises(Cancelled), first.run.working():
        first.train(lambda _, done, __: done == 3 and first.run.cancel())
    assert (first.step, first.run.progress()["state"]) == (3, "cancelled")
    second = shaping(request_for(8), tmp_path / "b", denoiser)
    with second.run.working():
        with pytest.raises(InputError, match="Another process"), first.run.working():
            pass
        second.train(lambda *_: None)
    assert all(map(torch.equal, whole.model.parameters(), second.model.parameters()))


class Faulty(ExactDenoiser):
    def __init__(self, target, is_faulty):
        super().__init__(target)
        self.is_faulty, self.calls = is_faulty, 0

    def predict_noise(self, *arguments):
        self.calls += 1
        return super().predict_noise(*arguments) * (torch.nan if self.is_faulty(self.calls) else 1)


def test_nan_from_the_guidance_is_drawn_again(denoiser, tmp_path):
    faulty = Faulty(denoiser.target, lambda call: call in (2, 3))
    distillation = shaping(request_for(4), tmp_path / "run", faulty)
    distillation.train(lambda *_: None)
    assert (faulty.calls, distillation.step, distillation.rollbacks) == (6, 4, 0)
    assert all(parameter.isfinite().all() for parameter in distillation.model.parameters())


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_nan_in_the_field_rolls_back_to_the_last_checkpoint(preset, denoiser, tmp_path):
    request = request_for(5, preset, checkpoint_every=2, render_size=16)
    distillation, steps = shaping(request, tmp_path / "run", denoiser), []

    def spoil(_, done, __):
        steps.append(done)
        if steps == [1, 2, 3]:
            for parameter in distillation.model.parameters():
                parameter.data.fill_(torch.nan)

    distillation.train(spoil)
    assert (steps, distillation.rollbacks) == ([1, 2, 3, 3, 4, 5], 1)
    assert all(parameter.isfinite().all() for parameter in distillation.model.parameters())


def test_guidance_that_only_gives_nan_ends_with_a_message(denoiser, tmp_path):
    broken = shaping(
        request_for(4, render_size=16), tmp_path / "run", Faulty(denoiser.target, bool)
    )
    with pytest.raises(Diverged, match="keeps giving NaN"), broken.run.working():
        broken.train(lambda *_: None)
    assert broken.run.progress()["state"] == "failed"


def test_a_checkpoint_of_each_quarter_is_kept(denoiser, tmp_path):
    distillation = shaping(
        request_for(12, checkpoint_every=1, render_size=16), tmp_path / "run", denoiser
    )
    distillation.train(lambda *_: None)
    saved = distillation.checkpoints.saved()
    assert [int(path.stem[-2:]) for path in saved] == [0, 3, 6, 9, 12]
    saved[-1].write_bytes(b"cut")
    with pytest.raises(InputError, match="Delete it to carry on"):
        distillation.train(lambda *_: None)


def test_checkpoints_of_a_figure_of_another_size_are_started_afresh(denoiser, tmp_path, capsys):
    request = request_for(2, render_size=16)
    shaping(request_for(2, render_size=16, voxel=0.04), tmp_path / "old", denoiser).train(Mock())
    distillation, watch = shaping(request, tmp_path / "run", denoiser), Mock()
    shutil.copytree(tmp_path / "old/checkpoints", distillation.run.checkpoints)
    distillation.train(watch)
    assert (watch.call_count, "Starting again" in capsys.readouterr().err) == (2, True)


def test_a_folder_of_another_run_is_left_alone(tmp_path):
    Run.start(tmp_path / "run", request_for(4))
    manifest = (tmp_path / "run/manifest.json").read_text()
    with pytest.raises(InputError, match="other settings"):
        pipeline.create(request_for(5), tmp_path / "run")
    shutil.move(tmp_path / "run", tmp_path / "moved")
    assert Run.open(tmp_path / "moved").request == request_for(4)
    assert json.loads(manifest)["format"] == 1


def test_a_kept_head_leaves_no_hole_keeps_a_horn_and_drops_a_mask(tmp_path):
    settings = load_settings("default", SMALL | {"voxel": 0.012})
    request = Request(prompt="a woman with long hair and a jacket", settings=settings)
    figure = starting_figure(request)
    start = starting_avatar(Run(tmp_path, request), Likeness(), figure.body)
    field, nose = pipeline.fresh_field(figure, request), figure.body.face["nose"]
    ends = nose + np.array([[0, 0.1, -0.07], [0, 0.27, -0.07]])
    horn = capsule(field.start.xyz, *ends, (0.025, 0.025))
    mask = ellipsoid(field.start.xyz, nose, (0.05, 0.05, 0.08))
    field.start_distances = torch.tensor(np.minimum(field.start.values, np.minimum(horn, mask)))
    field.core = field.start_distances
    avatar = avatar_of(field, figure.body, settings, start)
    shell = avatar.parts[-1].mesh.vertices
    assert shell[:, 1].max() > nose[1] + 0.26
    assert shell[shell[:, 1] > nose[1], 1].min() < start.mesh.vertices[:, 1].max()
    assert length(shell - nose).min() > 0.07
    # Without the hair, the back and the neck are still whole.
    bald = [part for part in avatar.parts if part.name != "Hair"]
    for azimuth in (0, 60, 180):
        camera = Camera.framing(
            figure.body.skeleton.joint("Neck") - (0, 0.03, 0), 0.07, azimuth, 0, 5
        )
        assert len(seen(bald, camera, 32)[0].pixels) == 32 * 32
