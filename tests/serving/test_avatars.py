"""On a server with no GPU and no model of its own, which makes drafts alone."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from avatar_engine.export.read_glb import read_glb
from avatar_engine.figure.palette import PARTS
from avatar_engine.figure.vocabulary import figure_schema
from models.releases.publication import token_hash
from models.vision.photos import encode_picture
from serving.client import Client, InputError
from tests.support.model_server import TOKEN, publish, running_server
from tests.support.scenes import located_portrait, scene, standing_person
from tests.support.stored import STORED

BVH = Path(__file__).parents[1] / "data" / "failing" / "bvh"


@pytest.fixture(scope="module")
def server(body, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        with running_server(tmp_path_factory.mktemp("home")) as server:
            yield server


def code_of(call, *arguments, **options):
    with pytest.raises(InputError) as refusal:
        call(*arguments, **options)
    return refusal.value.code


def stored(server):
    return [path for path in (server.home / "engine").rglob("[!.]*") if path.is_file()]


def top_colour(glb, folder):
    (folder / "a.glb").write_bytes(glb)
    (top,) = (part for part in read_glb(folder / "a.glb")[0].parts if part.name == "Top")
    return np.median(top.texture.pixels.reshape(-1, 3), axis=0)


def is_green(colour):
    return colour[1] > 150 and max(colour[0], colour[2]) < 60


def test_a_draft_follows_the_photo_the_prompt_and_the_given_colours(server, tmp_path):
    photos = [("a.jpg", located_portrait())]
    glb, draft = server.client.draft_file(
        "[V] in a red hoodie, zzyzx", photos, colours={"top": "lime"}, detail="LOW"
    )
    assert is_green(top_colour(glb, tmp_path))
    assert draft["colours"]["skin"] == server.client.tags(located_portrait())["colours"]["skin"]
    assert (draft["tags"]["top"], draft["unused"]) == ("hoodie", ["zzyzx"])
    assert (draft["look"], draft["detail"], draft["why_stylised"]) == ("stylised", "low", None)
    assert stored(server) == []


def test_a_small_face_gives_the_stylised_look_and_the_reason_even_for_a_vrm(server):
    photos = [("far.jpg", encode_picture(scene((640, 480), (200, 100, 170))))]
    vrm, draft = server.client.draft_file("", photos, look="lifelike", detail="low", format="vrm")
    assert b"VRMC_vrm" in vrm
    assert draft["look"] == "stylised" and "small" in draft["why_stylised"]


def test_a_portraits_header_stays_short_whatever_the_prompt(server):
    prompt = " ".join(f"ж{'ы' * (number % 9)}{chr(0x430 + number % 31)}" for number in range(240))
    reply = server.http.post("/draft", data={"prompt": prompt, "format": "png", "detail": "low"})
    assert reply.headers["content-type"] == "image/png"
    assert Image.open(io.BytesIO(reply.content)).size == (512, 512)
    assert len(reply.headers["Draft"]) < 4000 and json.loads(reply.headers["Draft"])["unused"]


def test_the_vocabulary_has_each_tag_and_part_once(server):
    groups = server.client.vocabulary()["groups"]
    tags = [(tag["name"], tuple(tag["options"])) for group in groups for tag in group["tags"]]
    assert sorted(tags) == sorted(
        (one.name, one.option_names) for one in figure_schema().attributes
    )
    assert sorted(part["name"] for group in groups for part in group["colours"]) == sorted(PARTS)


def test_a_change_leaves_the_rest_and_a_refused_one_changes_nothing(server, tmp_path):
    client = server.client
    job = client.create_avatar(tags={"top": "sweater"}, draft_only=True, detail="low")
    before, key = job["draft"], job["id"]
    assert not is_green(top_colour(client.avatar_file(key, "draft.glb"), tmp_path))
    changes = [
        {"colours": {"top": "lime"}},
        {"prompt": "with freckles"},
        {"tags": {"nose": "large"}},
    ]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda change: client.change_draft(key, **change), changes))
    wrong = {"prompt": "a wizard", "tags": {"hat": "pan"}}
    assert code_of(client.change_draft, key, **wrong) == "unknown_option"
    after = client.avatar(key)["draft"]
    assert after["tags"] == before["tags"] | {"freckles": "yes", "nose": "large"}
    assert (after["colours"], after["detail"]) == (before["colours"] | {"top": "#00ff00"}, "low")
    assert is_green(top_colour(client.avatar_file(key, "draft.glb"), tmp_path))
    assert len([path for path in stored(server) if path.suffix == ".glb"]) == 1

    copy = client.create_avatar("wearing a crown", edit=key)
    assert (copy["state"], copy["draft"]["tags"]["hat"]) == ("draft", "crown")
    assert (copy["draft"]["tags"]["freckles"], client.avatar(key)["draft"]) == ("yes", after)
    for one in (key, copy["id"]):
        client.delete_avatar(one)


def test_a_face_is_fitted_once_and_goes_with_its_avatar_or_its_identity(server):
    def with_a_face():
        return {path.parent.name for path in stored(server) if path.suffix in (".npz", ".glb")}

    client = server.client
    job = client.create_avatar("", [("a.jpg", located_portrait())], draft_only=True, detail="low")
    key = job["id"]
    client.change_draft(key, colours={"eyes": "#112233"})
    draft = client.change_draft(key, look="lifelike")["draft"]
    assert (draft["look"], draft["colours"]["eyes"]) == ("lifelike", "#112233")
    for photo in (server.home / "engine").rglob("photos/*.jpg"):
        photo.unlink()  # A second fit would now fail.
    assert client.change_draft(key, look="stylised")["draft"]["look"] == "stylised"
    copy = client.create_avatar(edit=key, look="lifelike")["id"]
    client.change_draft(key, look="lifelike")
    lifelike = client.avatar_file(key, "draft.glb")
    assert with_a_face() == {key, copy}

    client.delete_avatar(copy)
    assert with_a_face() == {key}
    client.delete_identity(job["identity"])
    assert with_a_face() == set()
    left = client.avatar(key)["draft"]
    assert (left["look"], left["tags"]) == ("stylised", draft["tags"])
    assert "deleted" in client.change_draft(key, look="lifelike")["draft"]["why_stylised"]
    assert client.avatar_file(key, "draft.glb") != lifelike
    client.delete_avatar(key)
    assert stored(server) == []


def test_a_stored_job_keeps_its_files_until_it_is_changed(server):
    client, key = server.client, token_hash(TOKEN)[:16] + "0" * 16
    folder = shutil.copytree(STORED / "run", server.home / "engine" / "avatars" / key)
    glb = (folder / "avatar.glb").read_bytes()
    assert (client.avatar(key)["state"], client.avatar_file(key)) == ("done", glb)
    assert b"VRMC_vrm" in client.avatar_file(key, "avatar.vrm")
    assert b"avatar-colour.png" in client.avatar_file(key, "obj.zip")
    assert code_of(client.change_draft, key, "a hat") == "not_ready"

    # A draft_only job had these files, and may have had tags that contradict each other.
    (folder / "avatar.glb").rename(folder / "draft.glb")
    (folder / "progress.json").write_text('{"state":"draft","stage":"draft","done":1,"total":1}')
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["request"]["tags"] = {"headwear": "none", "hat": "cap"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert client.avatar_file(key, "draft.glb") == glb
    assert client.change_draft(key, "a crown", detail="low")["draft"]["tags"]["hat"] == "crown"
    assert b"viseme_aa" in client.avatar_file(key, "draft.glb")
    client.delete_avatar(key)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"tags": {"top_curl": "frizzy"}}, "unknown_option"),
        ({"photo": b"text"}, "not_a_picture"),
        ({"build": 7}, "bad_input"),
        ({"look": "cubist"}, "bad_request"),
        ({"format": "obj"}, "bad_request"),
    ],
)
def test_a_wrong_draft_is_refused(server, options, code):
    assert code_of(server.client.draft, **options) == code


def test_a_refused_job_leaves_no_photo_behind(server):
    photos = [("a.jpg", located_portrait())]
    assert code_of(server.client.create_avatar, "a cook") == "no_gpu"
    assert code_of(server.client.create_avatar, "", photos) == "too_few_photos"
    assert code_of(server.client.create_avatar, "[V] as a cook") == "bad_input"
    assert stored(server) == []


@pytest.mark.parametrize(
    ("file", "notes"),
    [
        ("control.bvh", []),
        (
            "one_short.bvh",
            ["The header of é.bvh says 4 frames, but the file holds 3. Those are played."],
        ),
    ],
)
def test_a_wrong_frame_count_is_said(server, file, notes):
    job = server.client.create_avatar("a cook", draft_only=True)["id"]
    animation = server.client.animate_avatar(job, "é.bvh", (BVH / file).read_bytes())
    server.client.delete_avatar(job)
    glb, unmapped = animation
    assert (glb[:4], unmapped, animation.notes) == (b"glTF", [], notes)


def test_an_identity_and_its_draft_are_the_tokens_own_until_deleted(server, shared_data):
    client = server.client
    person = client.create_identity(
        [("a.jpg", located_portrait()), ("b.jpg", standing_person()), ("c.txt", b"c")]
    )
    assert [photo["role"] for photo in person["photos"]] == ["face", "body", "skip"]
    assert client.sort_identity(person["id"], {"a.jpg": "body"})["photos"][0]["role"] == "body"
    assert not Image.open(io.BytesIO(client.identity_photo(person["id"], 1))).getexif()
    job = client.create_avatar(identity=person["id"], draft_only=True)
    assert client.avatar(job["id"])["state"] == "draft"
    assert client.avatar_file(job["id"], "draft.glb").startswith(b"glTF")
    bvh = (shared_data / "bvh" / "fair_dab.bvh").read_bytes()
    glb, unmapped = client.animate_avatar(job["id"], "dab.bvh", bvh)
    assert (b'"animations"' in glb, "LeftHandEnd" in unmapped) == (True, True)
    assert code_of(client.animate_avatar, job["id"], "dab.bvh", bvh[:99]) == "bad_bvh"
    assert code_of(client.avatar_file, job["id"]) == "not_ready"
    for name in ("manifest.json", "../x", "log.txt", "draft.json", "face.npz"):
        assert code_of(client.avatar_file, job["id"], name) == "not_found"

    publish(server.published, token_hashes=(token_hash(TOKEN), token_hash("other")))
    with Client(client.url, "other") as other:
        assert (
            code_of(other.avatar, job["id"])
            == code_of(other.change_draft, job["id"], "a hat")
            == code_of(other.create_avatar, edit=job["id"])
            == code_of(other.delete_avatar, job["id"])
            == "not_found"
        )
        assert code_of(other.identity_photo, person["id"], 1) == "not_found"
        assert code_of(other.create_avatar, identity=person["id"], draft_only=True) == "not_found"

    client.delete_avatar(job["id"])
    client.delete_identity(person["id"])
    assert code_of(client.avatar, job["id"]) == "not_found"
    assert stored(server) == []
