"""On a server with no GPU and no model of its own, which makes drafts alone."""

import io
from pathlib import Path

import pytest
from PIL import Image

from avatar_engine.export.read_glb import read_glb
from models.releases.publication import token_hash
from serving.client import Client, InputError
from tests.support.model_server import TOKEN, publish, running_server
from tests.support.scenes import located_portrait, standing_person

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


def test_a_draft_follows_the_photo_and_the_given_colours(server, tmp_path):
    (tmp_path / "a.glb").write_bytes(
        server.client.draft(located_portrait(), colours={"top": "lime"})
    )
    avatar, _ = read_glb(tmp_path / "a.glb")
    colours = {
        bytes(row).hex()
        for row in (avatar.texture[::8, ::8].reshape(-1, 3) * 255).round().astype("uint8")
    }
    assert {"00ff00", server.client.tags(located_portrait())["colours"]["skin"][1:]} < colours


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"tags": {"top_curl": "frizzy"}}, "unknown_option"),
        ({"photo": b"text"}, "not_a_picture"),
        ({"build": 7}, "bad_input"),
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
    assert code_of(client.create_avatar, "a cook", edit=job["id"]) == "not_ready"
    for name in ("manifest.json", "../x", "log.txt"):
        assert code_of(client.avatar_file, job["id"], name) == "not_found"

    publish(server.published, token_hashes=(token_hash(TOKEN), token_hash("other")))
    with Client(client.url, "other") as other:
        assert (
            code_of(other.avatar, job["id"])
            == code_of(other.delete_avatar, job["id"])
            == "not_found"
        )
        assert code_of(other.identity_photo, person["id"], 1) == "not_found"
        assert code_of(other.create_avatar, identity=person["id"], draft_only=True) == "not_found"

    client.delete_avatar(job["id"])
    client.delete_identity(person["id"])
    assert code_of(client.avatar, job["id"]) == "not_found"
    assert stored(server) == []
