"""What can be shown of the GPU's path without a GPU."""

import json
import os
import re
import sys
from unittest.mock import Mock

import pytest
import torch

from avatar_engine import pipeline
from avatar_engine.distil.run import Request, Run
from avatar_engine.guidance.sources import Sources
from avatar_engine.presets import load_settings
from avatar_engine.rehearsal import _brief, _person
from models import devices
from models.common.errors import TagboothError
from tests.support.command import run_tagbooth
from tests.support.diffusion import save_with_checker, tiny_networks
from tests.support.marked_gpu import CPU, CUDA, MarkedGpu
from tests.support.miniature.proof import MODEL

TINY = {"render_size": 16, "stages": [[24, 1]], "voxel": 0.04, "texture_size": 64, "faces": 1000}
TINY |= {"turntable_size": 16, "texture_steps": 1, "tuning.size": 16, "tuning.batch": 1}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    save_with_checker(tiny_networks(), folder, flags=False)
    return Sources(model=str(folder))


@pytest.fixture
def gpu(monkeypatch):
    monkeypatch.setattr(devices, "cuda_problem", lambda: None)
    monkeypatch.setenv("HF_DEACTIVATE_ASYNC_LOAD", "1")  # The mode holds for one thread only.
    with MarkedGpu() as mode:
        yield mode


def run_from_photos(preset, sources, folder, watch=lambda *_: None):
    settings = _brief(load_settings(preset, TINY), CPU)
    tuning = settings.tuning.model_copy(update={"surround_views": 1})
    settings = settings.model_copy(update={"tuning": tuning, "fitting_steps": 2})
    request = Request(prompt="with a scar", settings=settings, sources=sources, identity="identity")
    return pipeline.create(request, folder, watch, add_files=_person(request))


@pytest.mark.filterwarnings("ignore:.*CUDA is not available")
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_every_stage_keeps_its_tensors_on_the_gpu(preset, sources, gpu, tmp_path):
    reached = {}

    def watch(stage, *_):
        reached.setdefault(stage.partition(" ")[0], gpu.operations)

    assert run_from_photos(preset, sources, tmp_path / "run", watch).is_file()
    fitting = ["fitting"] * (preset == "paper")
    stages = ["drawing", "tuning", *fitting, "shape", "meshing", "texture", "saving"]
    assert list(reached) == stages
    assert reached["drawing"] < reached["tuning"] < reached["shape"] < reached["texture"]


@pytest.mark.filterwarnings("ignore:.*CUDA is not available")
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda latents: latents + torch.zeros(latents.shape), "same device"),
        (lambda latents: latents.new_tensor(latents.numpy()), "to numpy"),
        (lambda latents: latents.normal_(generator=torch.Generator()), "generator"),
    ],
)
def test_a_planted_fault_is_found(fault, message, sources, gpu, tmp_path, monkeypatch):
    monkeypatch.setattr("avatar_engine.distil.loop.score_gradient", lambda _, z, *__: fault(z))
    request = Request(prompt="a cook", settings=load_settings("default", TINY), sources=sources)
    with pytest.raises((RuntimeError, TypeError), match=message):
        pipeline.create(request.model_copy(update={"start": "body"}), tmp_path / "run")


def test_a_marked_tensor_and_its_gradient_say_where_they_are(gpu):
    layer = torch.nn.Linear(2, 2).to("cuda")
    layer(torch.ones(2, device="cuda")).sum().backward()
    assert (layer.weight.device, layer.weight.grad.device) == (CUDA, CUDA)
    assert layer.bias.grad.cpu().numpy().tolist() == [1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for nvidia-smi is a shell script")
@pytest.mark.parametrize(
    ("driver", "build", "said"),
    [
        (None, "13.0", "no NVIDIA GPU"),
        ("570.86.15", "13.0", "Tesla T4 has driver 570.*needs 580 or later. Update the driver"),
        ("570.86.15", "12.6", "CUDA cannot start on the Tesla T4"),
        ("580.65.06", None, "built for the CPU alone"),
    ],
)
def test_the_cause_of_having_no_gpu_is_named(driver, build, said, tmp_path, monkeypatch):
    if driver:
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho 'Tesla T4, {driver}'\n")
        (tmp_path / "nvidia-smi").chmod(0o700)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", build)
    assert re.search(said, devices.cuda_problem())


@pytest.mark.parametrize(("capability", "device"), [((6, 1), "cpu"), ((7, 5), "cuda")])
def test_a_card_that_pytorch_was_not_built_for_is_not_used(capability, device, monkeypatch):
    card = {"is_available": True, "get_device_capability": capability, "get_device_name": "GTX"}
    for name, value in (card | {"get_arch_list": ["sm_75", "sm_90a", "sm_120"]}).items():
        monkeypatch.setattr(torch.cuda, name, lambda value=value: value)
    assert devices.best_device().type == device
    assert device == "cuda" or "6.1, and this PyTorch needs 7.5" in devices.cuda_problem()


@pytest.mark.parametrize(
    ("allocate", "where"),
    [
        (lambda: torch.empty(2**55), "machine"),
        (Mock(side_effect=torch.OutOfMemoryError("CUDA out of memory.")), "GPU"),
    ],
)
def test_running_out_of_memory_says_what_to_lower(allocate, where, sources, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "fresh_field", lambda *_: allocate())
    settings = load_settings("default", TINY)
    request = Request(prompt="a cook", settings=settings, sources=sources, start="body")
    with pytest.raises(TagboothError, match=f"The {where} ran out of memory.*voxel"):
        pipeline.create(request, tmp_path / "run")
    assert "render_size" in Run.open(tmp_path / "run").progress()["error"]


def test_the_check_times_every_stage_and_adds_up_the_run():
    options = ("--model", MODEL, "--preset", "miniature", "--set", "turntable_size=16")
    report = json.loads(run_tagbooth("avatar", "check", *options, "--json").stdout)
    stages = {stage["name"]: stage for stage in report["stages"]}
    assert {name: stage["steps"] for name, stage in stages.items()} == {
        **{"loading": 1, "drawing": 560, "fine-tuning": 550},
        **{"shape at 56 px": 40, "shape at 64 px": 160, "meshing": 1, "texture": 30, "saving": 1},
    }
    assert all(one["seconds_per_step"] > 0 < one["peak_megabytes"] for one in stages.values())
    del stages["loading"]
    total = sum(stage["steps"] * stage["seconds_per_step"] for stage in stages.values())
    assert (report["device"], report["estimated_seconds"]) == ("cpu", pytest.approx(total))
