"""What face finding costs in accuracy: FairFace's crops as they are, and pasted into scenes.

    python benchmarks/faces_in_scenes.py FAIRFACE_FOLDER

Five-fold cross-validation of the default preset, so no photo is scored by a network that saw it.
A refused photo has every tag wrong, and a bystander's tags are scored as they come.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import torch
from PIL import Image
from skimage import data as samples

from models.common.errors import InputError
from models.datasets.folder import open_dataset
from models.predictor.prediction import Prediction
from models.predictor.presets import preset_named
from models.predictor.training.pipeline import Trainer
from models.predictor.training.progress import Progress
from models.predictor.training.selection import answered_rows, assign_folds
from models.tags.schema import UNKNOWN
from models.vision.encoding.encoder import Encoder
from models.vision.faces import crop_face
from models.vision.photos import encode_picture, open_photo

FOLDS = 5
SMALLEST_SIDE = 128
EMPTY_SCENES = 200
NAMES = ("rocket", "coffee", "chelsea", "brick", "grass", "gravel", "hubble_deep_field", "coins")
BACKGROUNDS = [
    Image.fromarray(pixels).convert("RGB")
    for pixels in (*(getattr(samples, name)() for name in NAMES), samples.stereo_motorcycle()[0])
]

Found = tuple[Image.Image | None, bool]
"""The crop, unless the picture was refused, and whether it is of the tagged face."""


def empty_scene(rng: Random) -> Image.Image:
    """Returns a random part of a picture with no person in it, 640 to 2,400 px long."""
    background, length = rng.choice(BACKGROUNDS), rng.randint(640, 2400)
    size = rng.choice([(length, length * 3 // 4), (length * 3 // 4, length)])
    scale = rng.uniform(0.6, 1) * min(background.width / size[0], background.height / size[1])
    width, height = size[0] * scale, size[1] * scale
    left, top = (rng.uniform(0, room) for room in np.subtract(background.size, (width, height)))
    return background.resize(
        size, Image.Resampling.BILINEAR, (left, top, left + width, top + height)
    )


def found_crop(picture: Image.Image, centre: complex, side: int) -> Found:
    try:
        crop = crop_face(encode_picture(picture))
    except InputError:
        return None, False
    return crop.picture, abs(crop.frame.centre * max(picture.size) - centre) < side / 5


def alone(photo: Image.Image, _: Random) -> Found:
    return found_crop(photo, photo.width * (0.5 + 0.5j), photo.width)


def scene_with(
    photo: Image.Image, rng: Random, most_tilt: float = 0
) -> tuple[Image.Image, complex, int]:
    """Pastes a photo into a scene. Returns the scene, and the photo's centre and side in it."""
    scene = empty_scene(rng)
    side = round(math.exp(rng.uniform(math.log(SMALLEST_SIDE), math.log(0.9 * min(scene.size)))))
    left, top = (rng.randint(0, length - side) for length in scene.size)
    tilt = rng.uniform(-most_tilt, most_tilt)
    layer = photo.resize((side, side)).convert("RGBA").rotate(tilt, Image.Resampling.BICUBIC)
    scene.paste(layer, (left, top), layer)
    return scene, complex(left + side / 2, top + side / 2), side


def pasted(photo: Image.Image, rng: Random, most_tilt: float = 0) -> Found:
    return found_crop(*scene_with(photo, rng, most_tilt))


TREATMENTS: dict[str, Callable[[Image.Image, Random], Found]] = {
    "baseline: sent as `cropped`": lambda photo, _: (photo, True),
    "as they are, face found": alone,
    "pasted into scenes": pasted,
    "pasted, and tilted up to 25°": lambda photo, rng: pasted(photo, rng, 25),
}


def refusals(seed: int) -> Iterator[bool]:
    rng = Random(seed)
    for _ in range(EMPTY_SCENES):
        try:
            crop_face(encode_picture(empty_scene(rng)))
            yield False
        except InputError:
            yield True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    dataset, preset, progress = open_dataset(options.photos), preset_named("default"), Progress()
    rows = answered_rows(dataset)
    trainer = Trainer(dataset, rows, preset, None, progress)
    encode = Encoder(preset.backbone, preset.framing, threads=1)
    codes = {name: np.full(dataset.tags.shape, UNKNOWN) for name in TREATMENTS}
    found = {name: np.zeros(len(dataset.photos), bool) for name in TREATMENTS}
    answered = deepcopy(found)
    for scored in assign_folds(dataset, FOLDS):
        model = trainer.fit([row for row in rows if row not in scored], progress).model.cpu()
        for row in progress.bar("Finding faces", scored):
            photo = open_photo(dataset.path_of(dataset.photos[row]).read_bytes())
            for name, treat in TREATMENTS.items():
                crop, found[name][row] = treat(photo, Random(f"{options.seed} {row}"))
                answered[name][row] = crop is not None
                if crop:
                    features = torch.from_numpy(encode(preset.framing.pixels(crop)[None]))
                    prediction = Prediction(dataset.schema, model(features).detach().numpy())
                    codes[name][row] = prediction.codes[0]

    def accuracy(name: str, among: np.ndarray) -> float:
        truth, guess = (
            tags[among][:, dataset.schema.weighted] for tags in (dataset.tags, codes[name])
        )
        known = truth >= 0
        return 100 * float((((truth == guess) & known).sum(axis=0) / known.sum(axis=0)).mean())

    baseline = next(iter(TREATMENTS))
    everyone = found[baseline]
    print(
        "| photos | face found | another taken | refused | accuracy | points lost | where found |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, right in found.items():
        outcomes = (right, answered[name] & ~right, ~answered[name])
        losses = (accuracy(baseline, among) - accuracy(name, among) for among in (everyone, right))
        cells = [name, *(f"{outcome[everyone].mean():.1%}" for outcome in outcomes)]
        cells += [f"{accuracy(name, everyone):.1f}%", *(f"{loss:.1f}" for loss in losses)]
        print(f"| {' | '.join(cells)} |")
    print(f"\nRefused {sum(refusals(options.seed))} of {EMPTY_SCENES} scenes with no face.")


if __name__ == "__main__":
    main()
