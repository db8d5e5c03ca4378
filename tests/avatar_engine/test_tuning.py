"""Fine-tuning and the safety checker, on Stable Diffusion's architecture with random weights."""

import numpy as np
import pytest
import torch
from diffusers import StableDiffusionPipeline
from PIL import Image
from safetensors.torch import load_file

from avatar_engine import pipeline
from avatar_engine.distil.run import Cancelled, Request
from avatar_engine.guidance.loading import load_adapter
from avatar_engine.guidance.prompts import guidance_embeddings
from avatar_engine.guidance.shots import framed_prompt, random_shot
from avatar_engine.guidance.sources import Sources
from avatar_engine.guidance.stable import StableDenoiser
from avatar_engine.personalise import dreambooth
from avatar_engine.personalise.photos import azimuth_in
from avatar_engine.presets import load_settings
from avatar_engine.rehearsal import _person
from models.common.errors import InputError, TagboothError
from models.vision.photos import open_photo
from tests.avatar_engine.test_devices import TINY
from tests.support.diffusion import save_with_checker, single_file_of, tiny_networks

TUNING = load_settings("default", {"tuning.learning_rate": 0.01}).tuning


def trained(out, watch=lambda _: None, colour="red"):
    examples = [(Image.new("RGB", (32, 32), colour), "a sks person")]
    dreambooth.train_adapter(tiny_networks().pipeline, examples, examples, TUNING, 5, 1, out, watch)
    return out


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("adapter") / "lora.safetensors")


@pytest.mark.parametrize(("stop", "first_step"), [(Cancelled, 3), (SystemExit, 2)])
def test_fine_tuning_resumes_by_step_to_the_same_bytes(
    stop, first_step, adapter, tmp_path, monkeypatch
):
    def stop_at_three(step):
        if step == 3:
            raise stop

    monkeypatch.setattr(dreambooth, "CHECKPOINT_EVERY", 2)
    out, steps = tmp_path / "lora.safetensors", []
    with pytest.raises(stop):
        trained(out, stop_at_three)
    assert trained(out, steps.append).read_bytes() == adapter.read_bytes()
    assert (steps, list(tmp_path.iterdir())) == (list(range(first_step, 5)), [out])


def test_each_adapter_has_the_text_encoder_that_a_stock_pipeline_loads(adapter, body, tmp_path):
    files = {"face": adapter, "body": trained(tmp_path / "other.safetensors", colour="blue")}
    assert {key.partition(".")[0] for key in load_file(adapter)} == {"unet", "text_encoder"}
    networks, settings = tiny_networks(), load_settings("default", {"guidance_scale": 1})
    for name, file in files.items():
        load_adapter(networks, file, name)
    shot, found = random_shot(body, settings, 32, np.random.default_rng(0)), []
    for name, file in files.items():
        denoiser = StableDenoiser(networks, "a sks person", body.keypoints, settings, name)
        denoiser.predict_noise(torch.zeros(1, 4, 8, 8), 500, shot)
        stock = StableDiffusionPipeline(**tiny_networks().pipeline.components)
        stock.load_lora_weights(file.parent, weight_name=file.name)
        found.append(guidance_embeddings(networks.pipeline, "a sks person", "")[1])
        wanted = stock.encode_prompt("a sks person", "cpu", 1, False)[0][0]
        assert torch.allclose(found[-1], wanted, atol=1e-5)
    assert not torch.allclose(*found, atol=1e-3)


@pytest.mark.parametrize(("number", "view"), [(158, "side"), (107, "side"), (168, "front")])
def test_a_profile_is_captioned_as_one(shared_data, number, view):
    picture = open_photo((shared_data / f"fairface/train/{number}.jpg").read_bytes())
    assert framed_prompt("a person", "face", azimuth_in(picture)).startswith(view)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    save_with_checker(tiny_networks(), folder, flags=True)
    return folder


def test_a_flagged_drawing_of_a_person_is_never_stored(strict, tmp_path):
    settings = load_settings("default", TINY | {"tuning.sampling_steps": 1})
    sources = Sources(model=str(strict))
    request = Request(prompt="", settings=settings, sources=sources, identity="identity")
    with pytest.raises(TagboothError, match="flagged 5 pictures"):
        pipeline.create(request, tmp_path / "run", add_files=_person(request))
    assert not list(tmp_path.rglob("*.png"))


@pytest.mark.parametrize("is_file", [False, True])
def test_a_flagged_avatar_leaves_no_picture_and_no_checkpoint(is_file, strict, tmp_path):
    single_file_of(tiny_networks().pipeline, file := str(tmp_path / "model.safetensors"))
    sources = Sources(model=file, layout=str(strict)) if is_file else Sources(model=str(strict))
    settings = load_settings("default", TINY | {"pose_control": 0})
    request = Request(prompt="a cook", settings=settings, sources=sources, start="body")

    def watch(*_):
        assert not list(tmp_path.rglob("*.jpg"))

    with pytest.raises(TagboothError, match="flagged the avatar"):
        pipeline.create(request, tmp_path / "run", watch)
    assert {path.name for path in (tmp_path / "run").glob("[!.]*")} == {
        "manifest.json",
        "progress.json",
    }


@pytest.mark.parametrize("words", ["[V], NAKED", "[V] with no clothes", "a nude [V]", "topless"])
def test_an_explicit_prompt_about_a_real_person_is_refused(words):
    request = Request(prompt="in nude heels", settings=load_settings(), identity="ada").checked()
    with pytest.raises(InputError, match="never explicit"):
        request.model_copy(update={"prompt": words}).checked()
