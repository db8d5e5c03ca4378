import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from PIL import Image
from skimage import data as samples

from models.common.errors import InputError
from models.common.files import cache_folder
from models.datasets.folder import open_dataset
from models.labels.tag_tables import read_tag_table
from models.predictor.manifest import NETWORK, STARTER, read_predictor_info
from models.predictor.networks.pretrained import PatchFeatures
from models.predictor.presets import PRESETS
from models.predictor.runtime import open_predictor, scores_of
from models.predictor.training.inputs import TorchEncoder
from models.predictor.training.relighting import relit
from models.tags.schema.files import load_schema
from models.tags.schema.rules import rule_breakers
from models.vision.encoding.backbones import SIGLIP2_BASE
from models.vision.encoding.encoder import Encoder
from models.vision.encoding.framing import Framing
from models.vision.faces import crop_face
from models.vision.photos import encode_picture


@pytest.fixture(scope="module")
def astronaut():
    return crop_face(encode_picture(Image.fromarray(samples.astronaut()), "PNG")).picture


@pytest.fixture(scope="module")
def starter():
    return open_predictor()


def test_the_starter_describes_a_portrait_that_it_never_saw(starter, astronaut):
    tags = starter.predict([starter.framing.pixels(astronaut)]).tags(0)
    plain = {name: tags[name]["value"] for name in ("headwear", "glasses", "facial_hair", "braid")}
    assert plain == {"headwear": "none", "glasses": "none", "facial_hair": "none", "braid": "no"}
    assert tags["hair_colour"]["value"] in ("blond", "brown")


def test_a_photos_scores_do_not_depend_on_its_batch(starter, astronaut):
    pixels = starter.framing.pixels(astronaut)
    together = starter.predict(np.stack([255 - pixels, pixels]))
    assert (together.scores[1] == starter.predict([pixels]).scores[0]).all()
    assert [block.sum() for block in together.probabilities] == pytest.approx(
        [2] * len(starter.schema.names), abs=1e-4
    )


def test_the_starter_is_what_its_recipe_gives_today(shared_data):
    info, preset = read_predictor_info(), PRESETS["default"]
    assert (info.preset, info.framing, info.backbone) == (
        "default",
        preset.framing,
        preset.backbone,
    )
    assert info.schema == load_schema("person")
    folder = shared_data / "fairface"
    assert info.trained_on == {photo.sha256 for photo in open_dataset(folder).photos}
    ours, shared = (
        read_tag_table(one / "tags.csv", load_schema("portrait")) for one in (STARTER, folder)
    )
    assert ours.items == shared.items and np.array_equal(ours.codes, shared.codes)


def test_the_starters_tags_obey_its_rules():
    table = read_tag_table(STARTER / "tags.csv", load_schema("person"))
    assert not rule_breakers(table.schema, table.codes).any()
    assert (table.codes >= 0).mean(axis=0).min() > 0.7


@pytest.mark.parametrize("gain", [0.25, 2, (0.85, 0.5, 0.22)], ids=["dim", "bright", "lamp"])
def test_the_starters_skin_tone_does_not_follow_the_light(starter, astronaut, gain):
    pixels = [
        starter.framing.pixels(one) for one in (astronaut, relit(astronaut, np.float32(gain)))
    ]
    tones = starter.predict(pixels).probabilities[starter.schema.column_of("skin_tone")]
    before, after = tones @ np.arange(tones.shape[1])
    assert before < 1.5 and abs(after - before) < 0.5


@pytest.mark.parametrize("bits", [None, 7])
def test_the_quantised_backbone_agrees_with_pytorch(bits, astronaut):
    preset = PRESETS["fast"]
    pixels = np.stack([preset.framing.pixels(astronaut)])
    reference = TorchEncoder(preset, torch.device("cpu"))(pixels)
    quantised = Encoder(preset.backbone, preset.framing, bits=bits)(pixels)
    assert np.corrcoef(reference.ravel(), quantised.ravel())[0, 1] > 0.98


def test_siglip_in_timms_layout_gives_what_its_publishers_code_does(astronaut):
    from transformers import SiglipVisionModel

    pixels = torch.from_numpy(np.stack([Framing(196, 196).pixels(astronaut)]))
    ours = PatchFeatures(SIGLIP2_BASE, 196, 196)
    theirs = SiglipVisionModel.from_pretrained(SIGLIP2_BASE.repository).requires_grad_(False)
    picture = torch.nn.functional.interpolate(ours.normalised(pixels), 224, mode="bicubic")
    assert picture.abs().max() < 1.5
    halves = torch.cat(ours(pixels).unbind(1), dim=-1)
    torch.testing.assert_close(halves, theirs(picture).last_hidden_state, atol=2e-3, rtol=1e-3)


def test_once_built_it_needs_no_pytorch_and_no_hub_and_reports_nothing(starter, tmp_path):
    program = """
import sys
from models.predictor.runtime import open_predictor
open_predictor()
print(sorted({"torch", "timm", "huggingface_hub"} & set(sys.modules)))
"""
    variables = {key: value for key, value in os.environ.items() if "TELEMETRY" not in key}
    variables |= {"HOME": str(tmp_path), "TAGBOOTH_CACHE": str(cache_folder("encoders").parent)}
    variables.pop("XDG_CACHE_HOME", None)
    run = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True)
    assert (run.stdout.strip(), run.stderr) == (b"[]", b"")
    # ONNX Runtime's usage reporting starts by storing a device id under the home folder.
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("damage", ["truncated", "missing", "manifest", "other schema"])
def test_a_damaged_folder_is_refused(damage, tmp_path):
    folder = shutil.copytree(STARTER, tmp_path / "copy")
    manifest = json.loads((folder / "manifest.json").read_text())
    if damage == "truncated":
        (folder / NETWORK).write_bytes((folder / NETWORK).read_bytes()[:5000])
    elif damage == "missing":
        (folder / NETWORK).unlink()
    elif damage == "manifest":
        del manifest["framing"]
    else:
        manifest["schema"]["attributes"].pop()
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError) as refusal:
        open_predictor(folder)
    assert refusal.value.code == "bad_folder"


def test_predictors_that_share_a_backbone_share_its_pass(starter, astronaut, tmp_path, monkeypatch):
    twin, passes = open_predictor(shutil.copytree(STARTER, tmp_path / "twin")), []
    pixels, encode = starter.framing.pixels(astronaut), Encoder.__call__
    alone = starter.predict([pixels]).scores[0]
    monkeypatch.setattr(Encoder, "__call__", lambda *given: passes.append(1) or encode(*given))
    assert np.array_equal(scores_of([(starter, pixels), (twin, pixels)]), [alone, alone])
    assert len(passes) == 1
