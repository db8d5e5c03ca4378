"""How many portraits that lie on their side or head, with no EXIF tag, are turned upright.

    python benchmarks/turned_photos.py FOLDER [--scenes] [--start 0 --step 1]

Each photo is turned and saved as a JPEG. The thresholds in `vision.faces` were chosen on every
other photo from the first, so `--start 1 --step 2` scores them on photos that had no say.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from time import process_time

from faces_in_scenes import scene_with

from models.common.errors import InputError
from models.vision.faces import crop_face, rotated
from models.vision.photos import encode_picture, open_photo

OUTCOMES = ("upright", "wrong way up", "refused")


def outcome(photo: bytes, quarters: int) -> str:
    try:
        return "wrong way up" if (quarters + crop_face(photo).quarter_turns) % 4 else "upright"
    except InputError:
        return "refused"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--scenes", action="store_true", help="paste each photo into a scene")
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--step", type=int, default=1)
    options = parser.parse_args()
    paths = sorted(options.photos.rglob("*.jpg"))[options.start :: options.step]
    counts: Counter[tuple[int, str]] = Counter()
    seconds = [0.0] * 4
    for path in paths:
        picture = open_photo(path.read_bytes())
        if options.scenes:
            picture = scene_with(picture, Random(path.name))[0]
        for quarters in range(4):
            photo, started = encode_picture(rotated(picture, quarters)), process_time()
            counts[quarters, outcome(photo, quarters)] += 1
            seconds[quarters] += process_time() - started
    print(f"| turned by | {' | '.join(OUTCOMES)} | CPU ms a photo |\n|---|--:|--:|--:|--:|")
    for quarters in range(4):
        cells = " | ".join(str(counts[quarters, name]) for name in OUTCOMES)
        print(f"| {90 * quarters}° | {cells} | {1000 * seconds[quarters] / len(paths):.0f} |")


if __name__ == "__main__":
    main()
