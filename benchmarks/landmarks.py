"""How near the landmarks are to MediaPipe's, and which photos are good enough for a lifelike face.

    python benchmarks/landmarks.py FAIRFACE/landmarks.npz LONDON/landmarks.npz

Of FairFace it takes the faces that training held out. London is the Face Research Lab London Set,
on which nothing was trained or chosen. An error is a distance in the picture, as a percentage of
that between the eyes' outer corners.
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

import numpy as np

from models.common.errors import InputError
from models.predictor.training.landmarks.examples import Example, read_examples, split
from models.vision.faces import Frame, crop_face
from models.vision.landmarks import close_up, load_networks
from models.vision.landmarks.layout import EYES, LIPS, OUTLINE, TIGHT, eye_span, out_of
from models.vision.landmarks.quality import MAX_DEGREES, turn
from models.vision.photos import encode_picture

PARTS = {"all": slice(None), "eyes": EYES, "lips": LIPS, "outline": OUTLINE}


def measure(name: str, examples: list[Example]) -> None:
    mean, errors, seconds, flaws = load_networks().basis.mean, [], [], Counter()
    for example in examples:
        photo = encode_picture(example.picture, "PNG")
        try:
            crop = crop_face(photo)
        except InputError as error:
            flaws[str(error)] += 1
            continue
        start = process_time()
        face = close_up(photo, crop)
        seconds.append(process_time() - start)
        flaws[(face.flaw or "Good enough.").partition(":")[0]] += 1
        if max(map(abs, turn(example.points, mean))) <= MAX_DEGREES:
            baseline = out_of(Frame.around(crop.landmarks).compose(TIGHT), mean)
            both = [out_of(crop.frame, one) for one in (face.points / face.picture.width, baseline)]
            misses = np.linalg.norm((both - example.points)[..., :2], axis=-1)
            errors.append(100 * misses / eye_span(example.points))
    print(f"{name}: {np.median(seconds):.2f} s of CPU a face; {dict(flaws)}")
    methods = ("networks", "mean shape on the face finder's points")
    for method, own in zip(methods, np.swapaxes(errors, 0, 1), strict=True):
        parts = ", ".join(f"{part} {own[:, points].mean():.2f}%" for part, points in PARTS.items())
        median = np.median(own.mean(1))
        print(f"  {method}, {len(own)} not turned away: {parts}; the median face {median:.2f}%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairface", type=Path)
    parser.add_argument("london", type=Path, nargs="?")
    arguments = parser.parse_args()
    measure("FairFace, held out", split(read_examples(arguments.fairface))[1])
    if arguments.london:
        measure("London", read_examples(arguments.london))
