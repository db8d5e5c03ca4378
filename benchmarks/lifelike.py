"""How often a lifelike portrait picks out its person in another photo.

    python benchmarks/lifelike.py FOLDER [--groups 2] [--keep DIR]

FOLDER has `neutral/` and `smiling/`, with a photo of each person under one name in both, as the
Face Research Lab London Set does. Each neutral photo is drafted as `tagbooth avatar draft --look
lifelike --out FILE.png` does it. SigLIP 2 then picks, of the smiling photos of a group of 34
people, the one whose centred embedding is nearest. Every picture is cropped to the face alone.

The neutral photo itself is the baseline, and chance is 3%. Never tune against the judge.
"""

import argparse
import io
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from likeness import Judge
from PIL import Image

from models.vision.faces import crop_face
from models.vision.landmarks.layout import TIGHT
from tagbooth.commands.avatar.drafts import draft

GROUP = 34
SIDE = 224


def face_in(path: Path) -> Image.Image:
    return TIGHT.cut(crop_face(path.read_bytes()).picture, SIDE)


def drafted(photo: Path, folder: Path) -> Path:
    path = folder / f"{photo.stem}.png"
    with redirect_stdout(io.StringIO()):
        draft([path], [photo], look="lifelike")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--groups", type=int, help="measure only the first few groups")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the portraits")
    options = parser.parse_args()
    people = sorted((options.photos / "neutral").glob("*.jpg"))
    count = len(people) // GROUP
    groups = [people[first::count][:GROUP] for first in range(count)][: options.groups]

    judge, seconds = Judge(), []
    ranks: dict[str, list[int]] = {"the lifelike portrait": [], "the neutral photo": []}
    with TemporaryDirectory() as scratch:
        for group in groups:
            portraits = []
            for photo in group:
                start = time.process_time()
                portraits.append(drafted(photo, options.keep or Path(scratch)))
                seconds.append(time.process_time() - start)
            smiling = [face_in(options.photos / "smiling" / photo.name) for photo in group]
            choices = judge.embeddings(smiling)
            for found, paths in zip(ranks.values(), (portraits, group), strict=True):
                alike = judge.embeddings([face_in(path) for path in paths]) @ choices.T
                found += (alike >= alike.diagonal()[:, None]).sum(axis=1).tolist()

    print(
        f"{len(seconds)} people, {np.median(seconds):.1f} s of CPU from a photo to its portrait\n"
    )
    print("| from | picked first | standard error | in the first three |\n|---|--:|--:|--:|")
    for name, found in ranks.items():
        first, three = np.equal(found, 1), np.less_equal(found, 3)
        error = 100 * first.std(ddof=1) / np.sqrt(len(first))
        print(f"| {name} | {first.mean():.1%} | {error:.1f} | {three.mean():.1%} |")


if __name__ == "__main__":
    main()
