"""From a FairFace folder to avatars, with real processes and a real browser."""

import base64
import io
import re

import httpx
from PIL import Image
from playwright.sync_api import expect

from models.datasets.folder import open_dataset
from models.tags.schema.files import load_schema
from tests.support.stack import wait_for

TAGS = {
    **{"top_length": "long", "top_direction": "middle_part", "top_curl": "wavy"},
    **{"side_length": "long", "side_curl": "wavy", "braid": "no"},
    **{"braid_count": "none", "braid_position": "none", "braid_type": "none"},
    **{"headwear": "none", "hair_colour": "brown", "facial_hair": "none", "glasses": "unknown"},
}


def test_tag_agree_export_train_serve_match(stack, visitor, shared_data, tmp_path):
    fairface = shared_data / "fairface"
    imported = stack.run(
        "photos", "import", fairface, "--metadata", fairface / "fairface_label_train.csv"
    )
    assert "Added 803 photos" in imported.stdout

    manager = visitor().sign_in()
    manager.follow("People")
    manager.follow("Add a person")
    manager.fill({"Username": "ann"})
    manager.press("Add")
    password = manager.page.locator(".secret").inner_text()
    manager.page.goto("/rounds/new/")
    manager.fill({"Name": "main", "Schema": "portrait v1", "Annotators an item": 3})
    manager.press("Start the round")

    annotator = visitor().sign_in("ann", password)
    annotator.follow("Start")
    for _ in range(3):
        assert annotator.next_assignment()
        annotator.answer(load_schema("portrait"), TAGS)
    annotator.sees("3 done")

    stack.run("labels", "import", fairface / "tags.csv", "--round", "main")
    report = stack.json("agreement", "--round", "main")
    assert (report["annotations"], report["annotators"]) == (2412, 4)
    assert 0.75 < report["attributes"]["top_direction"]["alpha"] < 0.8
    manager.page.reload()
    row = manager.page.get_by_role("row", name="top direction")
    expect(row).to_contain_text(f"{report['attributes']['top_direction']['alpha']:.2f}")

    stack.run("export", "--round", "main", "--out", tmp_path / "dataset")
    dataset = open_dataset(tmp_path / "dataset")
    assert len(dataset.photos) == 803
    people = stack.signed_in().get("/people/").text
    ann = re.search(r">ann\b.*?(annotator-\w+)", people, re.DOTALL)[1]
    assert [
        dataset.schema.decode(codes) for _, who, codes in dataset.votes.rows() if who == ann
    ] == [TAGS] * 3

    manager.follow("Train a predictor")
    manager.tick("Preset", "fast")
    manager.press("Train")
    manager.wait_for_job(600)
    manager.sees("Tag accuracy")
    manager.check_page()

    token = stack.run("token", "journey").stdout.strip()
    test_photos = [photo for photo in dataset.photos if photo.split == "test"]

    def match(photo=test_photos[0]):
        reply = httpx.post(
            f"{stack.model_url}/match",
            headers={"Authorization": f"Bearer {token}"},
            files={"photo": dataset.path_of(photo).read_bytes()},
            data={"image": "png"},
            trust_env=False,
            timeout=60,
        )
        return reply.raise_for_status().json()

    assert match()["predictor"] == "starter"
    manager.press("Release")
    manager.check_page()
    wait_for(lambda: match()["predictor"] == "predictors/run-1")
    entries = [match(photo) for photo in test_photos[:8]]
    assert len({entry["matches"][0]["asset"] for entry in entries}) > 2
    distances = [found["distance"] for found in entries[0]["matches"]]
    assert (len(distances), distances) == (5, sorted(distances))
    for found in entries[0]["matches"]:
        picture = Image.open(io.BytesIO(base64.b64decode(found["image"].partition(",")[2])))
        assert len(picture.getcolors(10**6)) > 10

    manager.follow("Try it")
    manager.page.get_by_label("Drop a photo").set_input_files(dataset.path_of(test_photos[0]))
    expect(manager.page.locator(".match img")).to_have_count(5)
    manager.sees(entries[0]["matches"][0]["asset"])
    manager.check_page()
    manager.page.get_by_label("Drop a photo").set_input_files(fairface / "tags.csv")
    manager.sees("not a JPEG")

    manager.follow("Predictors")
    manager.press("Roll back to the starter predictor")
    wait_for(lambda: match()["predictor"] == "starter")
