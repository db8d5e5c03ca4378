import json
import subprocess
import sys

import numpy as np
import pytest

from annotation_site.predictors.example import example_portrait
from avatar_engine.export.read_glb import read_glb
from tests.support.command import environment, run_tagbooth, tagbooth_json
from tests.support.diffusion import tiny_networks
from tests.support.stack import wait_for

SMALL = {
    **{"render_size": 32, "stages": "[[32, 60]]", "voxel": 0.03, "checkpoint_every": 10},
    **{"texture_steps": 4, "texture_size": 128, "faces": 2000, "turntable_size": 32},
}


def test_a_photo_becomes_a_draft_that_walks(body, shared_data, tmp_path):
    (tmp_path / "me.png").write_bytes(example_portrait())
    match_options = ("--tags", "Braid type=bun,top=coat", "--colours", "top=00ff00")
    drafted = run_tagbooth(
        "avatar", "draft", tmp_path / "me.png", *match_options, "--out", tmp_path / "me.glb"
    )
    assert {"braid=yes", "braid_type=bun", "glasses=none"} < set(
        drafted.stdout.splitlines()[0].split(",")
    )
    motion = shared_data / "bvh" / "fair_dab.bvh"
    animated = run_tagbooth(
        "avatar", "animate", tmp_path / "me.glb", motion, "--out", tmp_path / "me.glb"
    )
    assert "LeftHandEnd" in animated.stderr
    avatar, clip = read_glb(tmp_path / "me.glb")
    assert len(clip.times) == 200
    (top,) = (part.texture.pixels for part in avatar.parts if part.name == "Top")
    red, green, blue = np.median(top, axis=(0, 1))
    assert green > 200 > 40 > max(red, blue)


def test_a_printed_draft_is_edited_by_words(tmp_path):
    quick = ("avatar", "draft", "--detail", "low", "--out", tmp_path / "a.glb", "--json")
    first = run_tagbooth(*quick, "--prompt", "a Cornish sailor in a coat", "--look", "lifelike")
    assert "needs a photo" in first.stderr
    assert json.loads(first.stdout)["unused"] == ["cornish"]
    (tmp_path / "a.json").write_text(first.stdout)
    second = run_tagbooth(*quick, "--edit", tmp_path / "a.json", "--prompt", "take off the hat")
    before, after = json.loads(first.stdout), json.loads(second.stdout)
    assert after["tags"] == before["tags"] | {"hat": "none", "headwear": "none"}
    assert after["colours"] == before["colours"]


def test_the_vocabulary_is_listed():
    listed = tagbooth_json("avatar", "words")
    assert "raincoat" in listed["tags"]["top"]
    assert "wellies" in listed["words"]["shoes"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["draft", "--out", "a.fbx"], "ends in .glb"),
        (["draft", "missing.jpg", "--out", "a.glb"], "missing.jpg"),
        (["draft", "--prompt", "[V] in red", "--out", "a.glb"], "no photos were given"),
        (["draft", "--edit", __file__, "--out", "a.glb"], "is not what"),
        (["draft", "--smplx", __file__, "--out", "a.glb"], "no SMPL-X .npz"),
        (["animate", __file__, __file__, "--out", "a.glb"], "no GLB"),
        (["create", "--prompt", "x", "--out", "a", "--set", "voxels=1"], "Did you mean 'voxel'"),
        (["create", "--prompt", "x", "--out", "a", "--set", "face_share=2"], "face_share"),
        (["create", "--prompt", "x", "--out", "a", "--model", "/no/model"], "does not exist"),
        (["status", "."], "not a run folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in run_tagbooth("avatar", *arguments, check=False).stderr
    assert not list(tmp_path.iterdir())


def test_with_no_gpu_the_time_and_the_draft_come_before_any_download(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    refused = run_tagbooth(
        "avatar", "create", "--prompt", "a cook", "--out", tmp_path / "a", check=False
    )
    assert "hours" in refused.stderr
    assert "tagbooth avatar draft" in refused.stderr
    assert not list(tmp_path.iterdir())


def test_a_killed_run_resumes_to_the_same_bytes(body, tmp_path):
    networks = tiny_networks()
    networks.pipeline.save_pretrained(tmp_path / "model")
    networks.controlnet.save_pretrained(tmp_path / "pose")
    create = ["avatar", "create", "--prompt", "a cook", "--model", tmp_path / "model"]
    create += ["--controlnet", tmp_path / "pose", *(f"--set={k}={v}" for k, v in SMALL.items())]
    run_tagbooth(*create, "--out", tmp_path / "whole")
    broken = tmp_path / "broken"
    process = subprocess.Popen(
        [sys.executable, "-m", "tagbooth", *create, "--out", broken], env=environment()
    )
    wait_for((broken / "checkpoints/shape-0000020.pt").exists, 300)
    process.kill()
    process.wait()
    assert tagbooth_json("avatar", "status", broken)["state"] == "interrupted"
    assert "not running" in run_tagbooth("avatar", "cancel", broken, check=False).stderr
    run_tagbooth("avatar", "resume", broken)
    assert (broken / "avatar.glb").read_bytes() == (tmp_path / "whole/avatar.glb").read_bytes()
