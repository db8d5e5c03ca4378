from random import Random

import numpy as np
import pytest
from PIL import Image

from models.predictor.training.relighting import random_light, relit


def test_light_multiplies_linear_values():
    ramp = Image.linear_gradient("L").convert("RGB")
    assert relit(ramp, np.float32(1)) == ramp
    white = Image.new("RGB", (1, 1), "white")
    # Half of white's light is 188 in sRGB, and a quarter is 137.
    assert relit(white, np.float32([2, 0.5, 0.25])).getpixel((0, 0)) == (255, 188, 137)


@pytest.mark.parametrize("size", [(64, 64), (96, 64), (1, 1)])
def test_a_light_fits_its_picture(size):
    for seed in range(20):
        assert random_light(size, Random(seed)).shape == (size[1], size[0], 3)


def test_lights_are_dim_bright_tinted_and_shaded_on_the_face_alone():
    lights = np.stack([random_light((32, 32), Random(seed)) for seed in range(300)])
    face, corner = lights[:, 16, 16], lights[:, 0, 0]
    assert (corner.max(axis=1) < 0.25).any() and (corner.min(axis=1) > 2).any()
    assert (corner[:, 2] < corner[:, 0] / 4).any() and (corner[:, 0] < corner[:, 2]).any()
    assert (face < corner / 4).all(axis=1).any()
    assert (lights == 1).all(axis=(1, 2, 3)).mean() > 0.1
