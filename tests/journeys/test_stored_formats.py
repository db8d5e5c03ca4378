"""What the first release wrote, in tests/data/stored, must go on opening. Never regenerate it."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest
import torch

from avatar_engine.distil.run import Run
from avatar_engine.editing import edit_of
from avatar_engine.export.read_glb import read_glb
from avatar_engine.guidance.loading import load_adapter, load_networks
from avatar_engine.guidance.sources import Sources
from avatar_engine.personalise.identity import PARTS, Identity
from models.tags.dataset import open_dataset
from models.tags.splits import content_hash
from tests.support.command import run_tagbooth, tagbooth_json
from tests.support.miniature.proof import MODEL
from tests.support.services import Api, service
from tests.support.stored import OLD_TOKEN, STORED
from tests.support.toy_dataset import export_discs

SETTLED = ["short none", "medium side", "long side", "long middle", "medium side", "long "]


def test_the_database_opens_whole_and_work_goes_on(tmp_path):
    home = shutil.copytree(STORED / "project", tmp_path / "home")
    report = tagbooth_json("agreement", "--round", "first", home=home)
    alphas = [row["alpha"] for row in report["attributes"].values()]
    assert (report["annotations"], alphas) == (14, pytest.approx([0.188203, 0.511111], abs=1e-6))
    with service(home, "site") as site:
        credentials = {"username": "meg", "password": "stored-password"}
        api = Api(site.url, Api(site.url, "").call("POST", "sign-in/", **credentials)["token"])
        rounds = {one["name"]: one["id"] for one in api.every("rounds/")}
        table = csv.DictReader(
            io.StringIO(api.get(f"rounds/{rounds['second']}/export/aggregate/").text)
        )
        assert [f"{row['length']} {row['parting']}" for row in table] == SETTLED
        assert api.call("GET", f"studies/{rounds['study']}/")["shares"][0]["judgments"] == 3
        assert all(
            api.get(f"items/{one['id']}/picture/").is_success for one in api.every("photos/")
        )
        (export,) = api.every("jobs/")
        zipped = zipfile.ZipFile(io.BytesIO(api.get(site.url + export["outcome"]["link"]).content))
        assert "votes.csv" in zipped.namelist()
        assert "model server alone" in Api(site.url, OLD_TOKEN).get("me/").text
        ann = Api(site.url, run_tagbooth("token", "t", "--as", "ann", home=home).stdout)
        standing = ann.call("POST", f"work/{rounds['second']}/lease/")
        held = standing["assignments"][0]
        after = ann.call("POST", f"assignments/{held['id']}/", answers={"fringe": "yes"})
        assert (standing["done"], held["ask"], after["done"]) == (1, ["fringe"], 2)


def test_the_dataset_opens():
    dataset = open_dataset(STORED / "dataset")
    assert [dataset.schema.decode(tags)["colour"] for tags in dataset.tags] == [
        "red",
        "green",
        "blue",
    ]
    assert all(
        content_hash(dataset.path_of(one).read_bytes()) == one.sha256 for one in dataset.photos
    )


def test_the_predictor_opens_and_still_knows_its_colours(tmp_path):
    unseen = export_discs(tmp_path / "discs", range(1000, 1024), split="test")
    report = tagbooth_json("evaluate", unseen.folder, "--predictor", STORED / "predictor")
    assert report["photos"] == 24
    assert report["attributes"]["colour"]["accuracy"] > 0.9


def test_the_identity_opens_and_its_adapters_load():
    identity = Identity.open(STORED / "identity")
    used = [photo for photo in identity.person.photos if photo.role != "skip"]
    assert [(photo.role, identity.picture(photo).width) for photo in used] == [
        ("face", 200)
    ] * 3 + [("body", 400)] * 2
    networks = load_networks(Sources(model=str(MODEL)), torch.device("cpu"), pose=True)
    for part in PARTS:
        load_adapter(networks, identity.adapter(part), part)
    assert set(networks.pipeline.unet.peft_config) == set(PARTS)


def test_the_run_opens_and_can_be_edited(tmp_path):
    run = Run.open(Path(shutil.copytree(STORED / "run", tmp_path / "run")))
    assert (run.request.prompt, run.progress()["state"]) == ("red shirt", "done")
    assert len(read_glb(run.result)[0].skeleton.names) == 52
    assert edit_of(run, "blue shirt", tmp_path / "edit")[0].is_edit
