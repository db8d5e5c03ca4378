"""The three modes, with a diffusion model that has really learned. benchmarks/ runs many more."""

import numpy as np
import pytest
import torch
from diffusers import StableDiffusionPipeline
from safetensors.torch import load_file

from avatar_engine import pipeline
from avatar_engine.distil.run import Run
from avatar_engine.distil.start import edit_of, starting_figure
from avatar_engine.export.read_glb import read_glb
from avatar_engine.guidance.loading import load_networks
from avatar_engine.guidance.shots import NEGATIVE, random_shot, shot_prompt
from avatar_engine.personalise.identity import Identity
from avatar_engine.personalise.wording import personal_prompt
from tests.support.command import run_tagbooth
from tests.support.miniature import proof
from tests.support.miniature.pictures import caption

QUICK = {"turntable_size": 16}


@pytest.fixture(scope="module")
def identity(body, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ada")
    photos = proof.write_photos("ada", folder / "photos")
    options = ("--model", proof.MODEL, "--preset", "miniature", "--yes")
    made = run_tagbooth("avatar", "identity", photos, "--out", folder / "identity", *options)
    assert (made.stdout.count(" face   "), made.stdout.count(" body   ")) == (3, 4)
    return Identity.open(folder / "identity")


def test_a_prompt_colours_a_grey_figure_and_an_edit_recolours_it(tmp_path):
    avatar = proof.distilled(tmp_path / "first", caption("yellow", "blue"), **QUICK)
    assert [proof.colour_word(avatar, part) for part in ("hair", "shirt")] == ["yellow", "blue"]
    request, add_files = edit_of(
        Run.open(tmp_path / "first"), caption("yellow", "red"), tmp_path / "second"
    )
    start = starting_figure(
        request, folder=Run.start(tmp_path / "second", request, add_files).folder
    )
    red, _, blue = start.pieces[0].colour_at(start.body.skeleton.joint("Spine1")[None])[0]
    assert blue > red + 0.2
    edited, _ = read_glb(pipeline.create(request, tmp_path / "second"))
    assert [proof.colour_word(edited, part) for part in ("hair", "shirt")] == ["yellow", "red"]


def test_an_identity_gives_its_person_and_a_prompt_changes_only_their_hair(identity, tmp_path):
    adapters = [identity.adapter(part).stat().st_mtime_ns for part in ("face", "body")]
    avatar = proof.distilled(tmp_path / "photos", "", identity.folder, **QUICK)
    hybrid = proof.distilled(tmp_path / "hybrid", "[V] with yellow hair", identity.folder, **QUICK)
    assert min(proof.PEOPLE, key=lambda name: proof.lab_distance(avatar, name)) == "ada"
    assert min(proof.PEOPLE, key=lambda name: proof.lab_distance(hybrid, name, "clothes")) == "ada"
    assert proof.colour_word(avatar, "hair") != proof.colour_word(hybrid, "hair") == "yellow"
    assert adapters == [identity.adapter(part).stat().st_mtime_ns for part in ("face", "body")]


def test_the_second_face_model_is_new_and_has_seen_views_all_round(identity):
    views = list((identity.folder / "tuning/surround-views").iterdir())
    assert len(views) == identity.person.tuning.surround_views
    first, second = (load_file(identity.adapter(name)) for name in ("tuning/first-face", "face"))
    assert first.keys() == second.keys()
    assert not any(torch.equal(first[key], second[key]) for key in first)


def test_each_camera_gets_the_adapter_that_a_stock_pipeline_loads(identity, body):
    request = proof.request_for("", identity.folder, pose_control=0, guidance_scale=1)
    networks = load_networks(request.sources, torch.device("cpu"), pose=False)
    ours = pipeline.stable_denoisers(request, starting_figure(request), networks, identity)
    shot = random_shot(body, request.settings, 64, np.random.default_rng(0))
    noisy, found = torch.randn(1, 4, 16, 16), []
    for part in ("face", "body", "face"):
        stock = StableDiffusionPipeline.from_pretrained(proof.MODEL)
        stock.load_lora_weights(identity.folder / part, weight_name=identity.adapter(part).name)
        words = shot_prompt(personal_prompt("", identity.person.tags), shot)
        velocity = stock.unet(
            noisy, 600, stock.encode_prompt(words, "cpu", 1, True, NEGATIVE)[0]
        ).sample
        signal = stock.scheduler.alphas_cumprod[600]
        found.append(ours[part].predict_noise(noisy, 600, shot))
        assert torch.allclose(
            found[-1], signal.sqrt() * velocity + (1 - signal).sqrt() * noisy, atol=1e-4
        )
    assert not torch.allclose(found[0], found[1], atol=1e-2)
