import json
import subprocess
import sys
import time

import pytest

from models.tags.catalogue import format_catalogue
from tests.support.command import environment, run_tagbooth, tagbooth_json
from tests.support.toy_dataset import CATALOGUE, export_discs

TRAINING = ("--preset", "fast", "--epochs", "25")


@pytest.fixture(scope="module")
def discs(tmp_path_factory):
    return export_discs(tmp_path_factory.mktemp("discs") / "set", range(80))


@pytest.fixture(scope="module")
def trained(discs):
    folder = discs.folder.with_name("predictor")
    progress = folder.with_name("progress.jsonl")
    run_tagbooth("train", discs.folder, "--out", folder, *TRAINING, "--progress", progress)
    return folder


def test_progress_is_written_for_programs(trained):
    lines = trained.with_name("progress.jsonl").read_text().splitlines()
    events = [json.loads(line) for line in lines]
    assert all(event["stage"] and 0 <= event["done"] <= event["total"] for event in events)
    epochs = [event for event in events if "epoch" in event]
    assert [event["epoch"] for event in epochs] == list(range(1, len(epochs) + 1))
    assert epochs[-1]["train_loss"] < epochs[0]["train_loss"] / 2
    assert epochs[-1]["validation_loss"] < epochs[0]["validation_loss"] / 2


def test_a_killed_run_resumes_to_the_same_bytes(discs, trained, tmp_path):
    arguments = ["train", str(discs.folder), "--out", str(tmp_path / "out"), *TRAINING]
    with subprocess.Popen([sys.executable, "-m", "tagbooth", *arguments], env=environment()) as run:
        while not list(tmp_path.glob("*.checkpoint")):
            assert run.poll() is None
            time.sleep(0.01)
        run.kill()
    assert not (tmp_path / "out").exists()
    assert "Resuming after epoch" in run_tagbooth(*arguments).stderr
    for name in ("network.onnx", "manifest.json"):
        assert (tmp_path / "out" / name).read_bytes() == (trained / name).read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_evaluate_scores_only_unseen_photos_and_writes_a_card(discs, trained, tmp_path):
    (catalogue := tmp_path / "discs.csv").write_bytes(format_catalogue(CATALOGUE))
    options = ("--predictor", trained, "--system", catalogue, "--card", tmp_path / "card.md")
    report = tagbooth_json("evaluate", discs.folder, *options)
    tested = sum(photo.split == "test" for photo in discs.photos)
    assert (report["photos"], report["left_out"]["trained_on"]) == (tested, 80 - tested)
    assert report["accuracy"] > 0.9
    assert report["retrieval"]["searches"]["expected"]["top1"] > 0.8
    assert "### By age" in (tmp_path / "card.md").read_text()


def test_evaluate_leaves_out_prefilled_answers(trained, tmp_path):
    export_discs(tmp_path / "set", range(200, 206), prefilled=[200, 201])
    printed = run_tagbooth("evaluate", tmp_path / "set", "--predictor", trained).stdout
    assert "4 photos scored. Left out: 0 that it was trained on, 2 with pre-filled" in printed


def test_the_starter_is_not_scored_on_its_own_photos(shared_data):
    report = tagbooth_json("evaluate", shared_data / "fairface")
    assert (report["photos"], report["left_out"]["trained_on"], report["accuracy"]) == (
        0,
        803,
        None,
    )


def test_cross_validated_accuracy_on_real_photos(shared_data):
    """`fast` keeps this short. benchmarks/accuracy.py scores the other presets."""
    options = ("--folds", 2, "--preset", "fast", "--system", shared_data / "asset-tags/bitmoji.csv")
    report = tagbooth_json("evaluate", shared_data / "fairface", *options)
    assert report["photos"] == 803
    assert report["accuracy"] > 0.78 > report["baseline_accuracy"] + 0.1
    assert len(report["groups"]["race"]) == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("train", "{set}", "--out", "{new}", "--preset", "fats"), "Did you mean 'fast'?"),
        (("train", "{new}", "--out", "{new}"), "is not a folder"),
        (("train", "{set}", "--out", "{set}"), "already exists"),
        (("evaluate", "{set}", "--predictor", "{set}"), "not a predictor folder"),
        (("evaluate", "{set}", "--predictor", "{new}", "--folds", "2"), "either"),
        (("evaluate", "{set}"), "no attribute with the same options"),
    ],
)
def test_bad_input_is_named(arguments, cause, discs, tmp_path):
    filled = [part.format(set=discs.folder, new=tmp_path / "new") for part in arguments]
    result = run_tagbooth(*filled, check=False)
    last_line = result.stderr.splitlines()[-1]
    assert (result.returncode, last_line[:6]) == (1, "Error:")
    assert cause in last_line
    assert not list(tmp_path.iterdir())
