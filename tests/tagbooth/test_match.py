import json
import shutil
from pathlib import Path

import pytest

from models.predictor.manifest import STARTER
from models.renderers.registry import DEFAULT_SYSTEM
from models.tags.schema.files import load_schema
from models.vision.photos import encode_picture, open_photo
from tests.support.command import run_tagbooth, tagbooth_json
from tests.support.model_server import publish
from tests.support.scenes import PORTRAIT, no_face_jpeg, portrait_jpeg
from tests.support.stored import STORED


@pytest.fixture
def me(tmp_path):
    (tmp_path / "me.jpg").write_bytes(portrait_jpeg())
    return tmp_path / "me.jpg"


def test_a_newcomer_sees_tags_and_avatars_and_how_to_save_them(me, tmp_path):
    printed = run_tagbooth("match", me, home=tmp_path).stdout
    for text in ("top_length", f"Nearest in {DEFAULT_SYSTEM}", " 5.", "Art: ", "--out avatars"):
        assert text in printed
    assert "base64" not in printed


def test_bad_photos_get_error_entries_and_stop_nothing(me, tmp_path):
    files = {"cut.jpg": portrait_jpeg()[:9000], "cup.jpg": no_face_jpeg(), "notes.jpg": b"hello"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    photos = [*(tmp_path / name for name in files), tmp_path / "gone.jpg", me]
    result = run_tagbooth("match", *photos, "--top", 2, "--json", home=tmp_path, check=False)
    *failed, entry = entries = json.loads(result.stdout)
    assert result.returncode == 1
    assert [each["file"] for each in entries] == list(map(str, photos))
    codes = ["truncated", "no_face", "not_a_picture", "unreadable"]
    assert [each["error"]["code"] for each in failed] == codes
    assert all(each.keys() == {"file", "error"} for each in failed)
    assert tuple(entry["tags"]) == load_schema("person").names
    assert [match["image"][:19] for match in entry["matches"]] == ["data:image/svg+xml;"] * 2


def test_a_folder_gives_its_photos_in_any_format_and_turn_and_names_the_rest(tmp_path):
    (folder := tmp_path / "photos" / "more").mkdir(parents=True)
    PORTRAIT.save(folder.parent / "a.bmp")
    PORTRAIT.rotate(90).save(folder / "b.TIF")
    for name in ("logo.svg", "._b.TIF", "Thumbs.db"):
        (folder / name).write_text("x")
    for _ in range(2):  # the second time, the first's avatars are in the folder
        options = ["--top", 1, "--out", folder / "avatars", "--json"]
        result = run_tagbooth("match", folder.parent, *options, home=tmp_path)
        upright, lying = json.loads(result.stdout)
        assert (upright["file"], lying["file"]) == (f"{folder.parent}/a.bmp", f"{folder}/b.TIF")
        assert lying["tags"] == upright["tags"]
        assert lying["notes"] == ["The photo was on its side, and was turned upright."]
        assert "Passed over 1 file, " in result.stderr
        assert f"{folder}/logo.svg" in result.stderr


def test_a_folder_with_no_photo_is_an_error(tmp_path):
    (tmp_path / "logo.svg").write_text("x")
    result = run_tagbooth("match", tmp_path, "--json", home=tmp_path / "home", check=False)
    assert result.returncode == 1
    assert "logo.svg" in json.loads(result.stdout)["error"]["message"]


def test_out_saves_svg_and_png_and_like_names_do_not_collide(me, tmp_path):
    PORTRAIT.save(tmp_path / "Me.heic")
    options = ["--top", 2, "--out", tmp_path / "avatars", "--colours", "hair=teal"]
    entries = tagbooth_json("match", me, tmp_path / "Me.heic", *options, home=tmp_path)
    matches = [match for entry in entries for match in entry["matches"]]
    named = {match[key].casefold() for match in matches for key in ("image", "svg")}
    assert len(named) == len(list((tmp_path / "avatars").iterdir())) == 8
    assert open_photo(Path(matches[0]["image"]).read_bytes()).size == (448, 448)
    assert "#008080" in Path(matches[0]["svg"]).read_text()


def test_a_users_catalogue_is_matched_with_overridden_tags(me, tmp_path):
    (tmp_path / "bun.png").write_bytes(encode_picture(PORTRAIT, "PNG"))
    (tmp_path / "own.csv").write_text("asset,image,braid\nloose,,no\n../bun,bun.png,yes\n")
    options = ["--system", tmp_path / "own.csv", "--search", "paper", "--out", tmp_path / "out"]
    [entry] = tagbooth_json("match", me, *options, "--tags", "braid_type=bun", home=tmp_path)
    assert entry["tags"]["braid"]["value"] == "yes"
    assert [(match["asset"], match["image"]) for match in entry["matches"]] == [
        ("../bun", str(tmp_path / "out" / "me-own-1.png")),
        ("loose", None),
    ]


def test_the_option_comes_before_the_release_and_that_before_the_starter(me, tmp_path):
    shutil.copytree(STARTER, tmp_path / "published" / "run-7")
    publish(tmp_path / "published", predictor="run-7")
    assert tagbooth_json("match", me, home=tmp_path)[0]["predictor"] == "run-7"
    [entry] = tagbooth_json("match", me, "--predictor", STARTER, home=tmp_path)
    assert entry["predictor"] == str(STARTER)


def test_what_the_first_release_published_is_served_beside_the_starter(me, tmp_path):
    published = shutil.copytree(STORED / "project" / "published", tmp_path / "published")
    shutil.copytree(STORED / "predictor", published / "discs")
    manifest = json.loads((published / "manifest.json").read_text())
    (published / "manifest.json").write_text(json.dumps(manifest | {"predictor": "discs"}))
    [entry] = tagbooth_json("match", me, home=tmp_path)
    assert ({"colour", "glasses"} < entry["tags"].keys(), len(entry["matches"])) == (True, 5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--system", "lorelai"], "Did you mean 'lorelei'"),
        (["--tags", "glasses=son"], "Did you mean 'sun'"),
        (["--predictor", "nowhere"], "nowhere"),
        (["--out", __file__], "is a file"),
    ],
)
def test_a_bad_option_is_one_clear_error(me, tmp_path, options, message):
    result = run_tagbooth("match", me, *options, "--json", home=tmp_path, check=False)
    assert result.returncode == 1
    assert message in json.loads(result.stdout)["error"]["message"]
