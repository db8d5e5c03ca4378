import pytest

from models.predictor.training.crops import read_crop, tight_crop_warnings
from models.vision.faces import rotated
from tests.support.scenes import PORTRAIT, fairface_crop


@pytest.mark.parametrize("picture", [fairface_crop(1.25), PORTRAIT], ids=["crop", "photo"])
@pytest.mark.parametrize(("turns", "suffix"), [(1, "png"), (2, "bmp"), (3, "tiff")])
def test_a_turned_photo_is_learnt_from_upright(tmp_path, picture, turns, suffix):
    picture.save(tmp_path / "upright.png")
    rotated(picture, turns).save(tmp_path / f"turned.{suffix}")
    assert read_crop(tmp_path / f"turned.{suffix}") == read_crop(tmp_path / "upright.png")


def test_tight_crops_are_named_and_wide_ones_of_their_size_are_not(tmp_path):
    paths = [tmp_path / name for name in ("tight.jpg", "wide.jpg", "shrunk.jpg", "broken.jpg")]
    fairface_crop(0.25).save(paths[0])
    fairface_crop(1.25).save(paths[1])
    fairface_crop(1.25).resize((224, 224)).save(paths[2])
    paths[3].write_bytes(b"")
    assert tight_crop_warnings(paths[1:]) == []
    [warning] = tight_crop_warnings(paths[:2])
    assert warning.startswith("1 of the 2 photos")
    assert "lack the hair" in warning
    assert "fairface-img-margin125-trainval.zip" in warning
