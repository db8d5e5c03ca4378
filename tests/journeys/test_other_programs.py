"""A draft's files, unchanged, in the programs that people make avatars for."""

import pytest

from avatar_engine.draft import draft
from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.figure.style import checked_style
from tests.support.gltf import validator_complaints
from tests.support.programs import check_blender, check_talking_head, check_three_vrm
from tests.support.stored import STORED


@pytest.fixture(scope="module", params=["stylised", "lifelike"])
def files(request, tmp_path_factory):
    """A child with the fewest triangles, and an adult whose beard is cut-out cards."""
    if request.param == "stylised":
        style = checked_style({"apparent_age": "child", "top": "t_shirt"}, detail="low")
    else:
        style = checked_style({"facial_hair": "beard", "top": "jacket"}, look="lifelike")
    folder, avatar = tmp_path_factory.mktemp("files"), draft(style)
    paths = {ending: folder / f"avatar.{ending}" for ending in ("glb", "vrm", "obj")}
    for path in paths.values():
        save_avatar(avatar, path)
    return paths


def test_the_khronos_validator_finds_nothing(files):
    assert validator_complaints(files["glb"]) == validator_complaints(files["vrm"]) == []


def test_talking_head_stands_and_speaks(browser, files):
    check_talking_head(browser, files["glb"])


def test_three_vrm_plays_the_expressions(browser, files):
    check_three_vrm(browser, files["vrm"])


def test_blender_finds_shape_keys_and_the_same_materials_in_both_formats(files):
    found = check_blender(files["glb"], files["obj"])
    in_glb = {name.lower(): inputs for name, inputs in found[".glb"]["materials"].items()}
    assert found[".obj"]["materials"] == in_glb


def test_blender_finds_an_objs_normal_map(tmp_path):
    save_avatar(read_glb(STORED / "run" / "avatar.glb")[0], tmp_path / "my avatar.obj")
    assert check_blender(obj=tmp_path / "my avatar.obj")[".obj"]["materials"]["avatar"]["Normal"]
