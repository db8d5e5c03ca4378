"""What a release wrote, in tests/data/stored, must go on opening. Never regenerate it."""

import csv
import io
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import torch

from avatar_engine.distil.run import Run
from avatar_engine.distil.start import edit_of
from avatar_engine.export.read_glb import read_glb
from avatar_engine.guidance.loading import load_adapter, load_networks
from avatar_engine.guidance.sources import Sources
from avatar_engine.personalise.identity import PARTS, Identity
from models.common.files import content_hash
from models.datasets.folder import open_dataset
from models.releases.publication import read_publication, token_hash
from tests.support.command import run_tagbooth, tagbooth_json
from tests.support.miniature.proof import MODEL
from tests.support.services import Api, service
from tests.support.stack import wait_for
from tests.support.stored import BACKUP_INVITATION, BACKUP_TOKEN, OLD_TOKEN, STORED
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


@pytest.fixture
def restored(tmp_path):
    run_tagbooth("restore", STORED / "backup", home=tmp_path / "home")
    with service(tmp_path / "home", "site") as site:
        credentials = {"username": "meg", "password": "stored-password"}
        token = Api(site.url, "").call("POST", "sign-in/", **credentials)["token"]
        yield Api(site.url, token)


def test_the_backup_opens_whole_and_its_waiting_jobs_run(restored, tmp_path):
    rounds = {one["name"]: one["id"] for one in restored.every("rounds/")}
    workers = restored.get(f"rounds/{rounds['open']}/crowd-workers/").text
    assert "\nA1,FA8A1306E7,2," in workers
    # Both met the one gold item in training, which measures nobody.
    annotator_stats = restored.every(f"rounds/{rounds['open']}/annotators/")
    assert {row["gold_accuracy"] for row in annotator_stats} == {None}
    matches = restored.every(f"rounds/{rounds['closed']}/matches/")
    assert [row["matches"][0]["asset"] for row in matches] == ["bob", "bob"]
    assert [job["status"] for job in restored.every("jobs/")] == ["finished", "waiting", "waiting"]
    with service(tmp_path / "home", "worker"):
        wait_for(lambda: {job["status"] for job in restored.every("jobs/")} == {"finished"})
    assert "2 annotations added" in restored.call("GET", "jobs/2/")["outcome"]["summary"]


def test_a_removal_reaches_what_an_old_project_stored(restored, tmp_path):
    def is_published():
        publication = read_publication(tmp_path / "home" / "published")
        return token_hash(BACKUP_TOKEN) in publication.token_hashes

    def is_invited():
        return restored.get(restored.base_url.join(f"/join/{BACKUP_INVITATION}/")).is_success

    assert is_published() and is_invited()
    people = {one["username"]: one["id"] for one in restored.every("people/")}
    (photo,) = restored.every("photos/?q=Quentin")
    restored.delete(f"photos/{photo['id']}/").raise_for_status()
    for name in ("manager", "zanzibar"):
        restored.delete(f"people/{people[name]}/data/").raise_for_status()
    lines = [one["summary"] for one in restored.every("activity/")]
    lines += [one["title"] for one in restored.every("jobs/")]
    assert not [line for line in lines if re.search("zanzibar|quentin", line, re.IGNORECASE)]
    assert {"Added eve as manager", f"Added removed-{people['manager']} as manager"} <= set(lines)
    assert not (is_published() or is_invited())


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
