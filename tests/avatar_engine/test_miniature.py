"""The three modes, with a diffusion model that has really learned. benchmarks/ runs many more."""

import shutil

import numpy as np
import pytest
import torch
from diffusers import StableDiffusionPipeline
from safetensors.torch import load_file

from avatar_engine import pipeline
from avatar_engine.body.choice import BodyChoice
from avatar_engine.body.face_shapes import SHAPE_NAMES
from avatar_engine.distil.head import repainted_parts
from avatar_engine.distil.run import Run
from avatar_engine.distil.start import edit_of, starting_figure
from avatar_engine.draft import Wishes, make_draft
from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import seen
from avatar_engine.guidance.loading import load_networks
from avatar_engine.guidance.shots import NEGATIVE, random_shot, shot_prompt
from avatar_engine.likeness import read_likeness
from avatar_engine.personalise.identity import PARTS, Identity
from avatar_engine.personalise.photos import sort_photos
from avatar_engine.personalise.wording import personal_prompt
from models.matching.local import appearance_of_person
from tests.support.browser import chromium
from tests.support.command import run_tagbooth
from tests.support.exact_denoiser import vertex_colours
from tests.support.gltf import validator_complaints
from tests.support.miniature import proof
from tests.support.miniature.pictures import caption
from tests.support.programs import check_blender, check_talking_head, check_three_vrm
from tests.support.scenes import portrait_jpeg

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
    (piece,), chest = start.pieces, start.body.skeleton.joint("Spine1")
    red, _, blue = vertex_colours(piece)[length(piece.mesh.vertices - chest) < 0.15].mean(axis=0)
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


@pytest.fixture(scope="module")
def astronaut(identity, tmp_path_factory):
    """A real face. Its adapters are ada's, so the diffusion model pulls towards somebody else."""
    photos, copies = sort_photos([("portrait.jpg", portrait_jpeg())])
    found = appearance_of_person(copies.values())
    changes = {"photos": photos, "tags": found.tags, "colours": found.colours}
    folder = tmp_path_factory.mktemp("astronaut") / "identity"
    Identity.start(folder, identity.person.model_copy(update=changes), copies)
    for part in PARTS:
        shutil.copytree(identity.folder / part, folder / part)
    return Identity.open(folder)


def from_the_draft(identity, prompt, folder):
    request = proof.request_for(
        prompt, identity.folder, stages=[[64, 30]], texture_steps=8, **QUICK
    )
    return pipeline.create(request.model_copy(update={"start": "figure", "tags": {}}), folder)


def face_of(avatar):
    """The middle of the face, unlit: [pixels, RGB]."""
    eyes = (avatar.skeleton.joint("LeftEye") + avatar.skeleton.joint("RightEye")) / 2
    found, _ = seen(avatar.parts, Camera.framing(eyes - (0, 0.03, 0), 0.09, 0, 0, 10), 48)
    assert len(found.pixels) == 48 * 48
    return avatar.material(found)[0][found.pixels.argsort()]


def test_a_distilled_avatar_keeps_the_drafts_face_and_works_in_other_programs(astronaut, tmp_path):
    avatar, _ = read_glb(glb := from_the_draft(astronaut, "", tmp_path / "run"))
    person = astronaut.person
    photo = astronaut.copy_of(person.photos[0]).read_bytes()
    likeness = read_likeness([photo], person.tags, person.colours, "lifelike")
    draft = make_draft(Wishes(look="lifelike"), likeness, BodyChoice())
    assert draft.why_stylised is None
    save_avatar(draft.avatar, tmp_path / "draft.glb")
    assert np.abs(face_of(avatar) - face_of(read_glb(tmp_path / "draft.glb")[0])).mean() < 0.002
    assert set(avatar.shape_names) == set(SHAPE_NAMES)
    save_avatar(avatar, tmp_path / "avatar.vrm")
    assert validator_complaints(glb) == validator_complaints(tmp_path / "avatar.vrm") == []
    with chromium() as browser:
        check_talking_head(browser, glb)
        check_three_vrm(browser, tmp_path / "avatar.vrm")
    check_blender(glb, glb.with_suffix(".obj"))


def test_a_prompt_repaints_only_the_parts_of_a_kept_head_that_it_names(astronaut, tmp_path):
    from_the_draft(astronaut, "[V] with green hair", tmp_path / "run")
    before, after = (
        {part.name: part.texture.pixels for part in read_glb(tmp_path / "run" / name)[0].parts}
        for name in ("checkpoints/mesh.glb", "avatar.glb")
    )
    assert {n for n in after if not np.array_equal(before[n], after[n])} == {"Body", "Hair"}
    assert after["Hair"][..., :3].mean(axis=(0, 1)).argmax() == 1


@pytest.mark.parametrize(
    ("prompt", "look", "parts"),
    [
        ("[V] with a scar", "lifelike", {"Body", "Skin"}),
        ("[V] with a scar", "stylised", {"Body"}),
        ("[V] in skinny jeans and a skin-tight mohair top", "lifelike", {"Body"}),
        ("[V], red-haired", "stylised", {"Body", "Hair"}),
    ],
)
def test_a_persons_face_is_repainted_only_if_lifelike_and_spoken_of(prompt, look, parts):
    assert (
        repainted_parts(proof.request_for(prompt, "ada").model_copy(update={"look": look})) == parts
    )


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
