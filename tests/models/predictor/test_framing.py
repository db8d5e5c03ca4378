import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from skimage import data as samples

from models.common.errors import InputError
from models.predictor.presets import PRESETS
from models.predictor.training.crops import read_crop
from models.vision.encoding.framing import Framing
from models.vision.faces import crop_face


@given(st.integers(1, 900), st.integers(1, 900), st.sampled_from(list(PRESETS.values())))
def test_any_picture_gives_the_presets_size(width, height, preset):
    pixels = preset.framing.pixels(Image.new("L", (width, height), 90))
    assert pixels.shape == (preset.framing.height, preset.framing.width, 3)
    assert pixels.dtype == np.uint8
    assert (pixels == 90).all()


def test_it_keeps_the_stated_part():
    noise = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    kept = Framing(50, 60, span=0.5, top=0.1).pixels(Image.fromarray(noise))
    assert (kept == noise[10:70, 25:75]).all()


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_only_a_framing_with_shoulders_reaches_the_bottom_of_the_crop(preset):
    crop = Image.new("L", (448, 448))
    crop.paste(255, (0, 435, 448, 448))
    assert not preset.framing.pixels(crop).any()
    assert (preset.framing.with_shoulders().pixels(crop)[-1] == 255).all()


@pytest.mark.parametrize("height", [400, 512], ids=["wide", "square"])
def test_training_crops_a_real_photo_as_serving_does(tmp_path, height):
    Image.fromarray(samples.astronaut()[:height]).save(path := tmp_path / "photo.png")
    assert read_crop(path).tobytes() == crop_face(path.read_bytes()).picture.tobytes()


def test_a_bad_photo_is_named(tmp_path):
    (path := tmp_path / "notes.jpg").write_text("not a picture")
    with pytest.raises(InputError, match=r"notes\.jpg"):
        read_crop(path)
