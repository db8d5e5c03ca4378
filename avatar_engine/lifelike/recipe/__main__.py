"""Makes fixtures/lifelike.npz again, in about a minute of CPU.

    python -m avatar_engine.lifelike.recipe FAIRFACE TEACHER

FAIRFACE is a folder with the photos, `tags.csv` and `landmarks.npz` (`files` and `points`).
TEACHER is the Python of an environment that has mediapipe 0.10.21.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

from avatar_engine.lifelike.features import ON_SKIN
from avatar_engine.lifelike.portraits import Portrait
from avatar_engine.lifelike.prior import Prior
from avatar_engine.lifelike.recipe.correspondence import corresponding, mirror_images
from avatar_engine.lifelike.recipe.statistics import (
    facing_the_camera,
    mean_shape,
    with_average_shape,
    with_average_texture,
)
from avatar_engine.lifelike.template import EXPRESSIONS
from models.vision.photos import open_photo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairface", type=Path)
    parser.add_argument("teacher", type=Path)
    options = parser.parse_args()
    with np.load(options.fairface / "landmarks.npz") as stored:
        files, photos = stored["files"], stored["points"].astype(float)
    with (options.fairface / "tags.csv").open(newline="") as table:
        rows = list(csv.DictReader(table))
    covered = {row["file"] for row in rows if {row["glasses"], row["facial_hair"]} != {"none"}}

    twins = mirror_images(mean_shape(photos))
    still = np.zeros((len(EXPRESSIONS), ON_SKIN, 3))
    prior = Prior(*corresponding(options.teacher, twins), twins, still[0], still, *still[:2])
    frontal = facing_the_camera(photos, prior)
    prior = with_average_shape(prior, photos[frontal])
    portraits = [
        Portrait(open_photo((options.fairface / files[number]).read_bytes()), photos[number])
        for number in frontal
        if files[number] not in covered
    ]
    with_average_texture(prior, portraits).save()


if __name__ == "__main__":
    main()
