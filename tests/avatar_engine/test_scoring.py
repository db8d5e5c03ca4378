import pytest
import torch
from PIL import Image

from avatar_engine import scoring
from avatar_engine.export.files import save_avatar
from models.common.errors import InputError
from models.vision.photos import open_photo
from tests.support.diffusion import save_small_clip
from tests.support.miniature.proof import MODEL
from tests.support.scenes import portrait_jpeg


@pytest.fixture
def glb(avatar, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "VIEW_SIZE", 48)
    save_avatar(avatar, tmp_path / "a.glb")
    return tmp_path / "a.glb"


def test_25_views_are_scored_as_pickscore_defines_it(glb, tmp_path):
    model, processor = save_small_clip(tmp_path / "clip")
    report = scoring.score_avatar(glb, "a cook", str(tmp_path / "clip"), tmp_path / "views")
    assert len(set(report["views"])) == 25
    found = model(
        **processor(
            text=["a cook"], images=Image.open(tmp_path / "views/07.png"), return_tensors="pt"
        )
    )
    wanted = model.logit_scale.exp() * torch.cosine_similarity(
        found.text_embeds, found.image_embeds
    )
    assert report["views"][7] == pytest.approx(wanted.item(), abs=1e-3)


def test_a_model_of_another_kind_is_named(glb):
    with pytest.raises(InputError, match="does not compare pictures with text"):
        scoring.score_avatar(glb, "a cook", str(MODEL / "text_encoder"))


def test_siglip_2_prefers_the_true_words_in_any_letter_case_and_at_any_length():
    picture = open_photo(portrait_jpeg())
    prompts = ["an astronaut", "An ASTRONAUT", "a chef", "a chef " * 280]
    (right,), (shouted,), (wrong,), (long,) = scoring.Scorer(scoring.SIGLIP2)([picture], prompts)
    assert right == pytest.approx(shouted, abs=1e-3)
    assert right > max(wrong, long) + 3
