"""How often an avatar can be matched to its photo, in every built-in style.

    python benchmarks/likeness.py FOLDER [--count 150] [--numbers odd] [--scores FILE.npz]
    python benchmarks/likeness.py FOLDER --count 48 --numbers even --sheet FILE.png

This is the paper's matching study with SigLIP 2 as the judge. A trial has a photo, its avatar and
those of three other people, and the judge picks the avatar whose centred image embedding is
nearest to the photo's. The result is the mean over all such trials, and chance is 25%.

Use photos that the starter was not trained on, or give its out-of-fold scores. Never tune against
the judge: improve by eye on a sheet of the even-numbered photos, and score the odd ones.
"""

import argparse
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import comb
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from models.common.errors import InputError
from models.matching.matcher import Matcher
from models.matching.options import MatchOptions
from models.matching.preparation import PreparedPhoto, prepare_photo
from models.predictor.combined import CombinedPrediction
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors
from models.renderers.registry import builtin_names, open_builtin
from models.vision.photos import open_photo

JUDGE = "google/siglip2-base-patch16-224"
DISTRACTORS = 3
TILE = 128
PEOPLE_PER_ROW = 2


@dataclass(frozen=True)
class Person:
    photo: Image.Image
    prepared: PreparedPhoto
    prediction: CombinedPrediction


def people_in(paths: Sequence[Path], scores: Path | None, cropped: bool) -> Iterator[Person]:
    """Yields the photos that show a face, each with the starter's or the stored scores."""
    served = ServedPredictors({})
    if scores:
        with np.load(scores) as stored:
            rows = dict(
                zip((Path(file).name for file in stored["files"]), stored["scores"], strict=True)
            )
    else:
        predictors = LocalPredictors(served)
    for path in paths:
        with suppress(InputError):
            prepared = prepare_photo(path.read_bytes(), served.framings, cropped=cropped)
            prediction = (
                CombinedPrediction(served.chain, [rows[path.name]])
                if scores
                else predictors.predict(prepared.pixels)
            )
            yield Person(open_photo(path.read_bytes()), prepared, prediction)


def avatars_of(people: Sequence[Person], style: str) -> list[Image.Image]:
    matcher = Matcher(open_builtin(style, people[0].prediction.chain.schemas))
    results = (matcher.match(one.prepared, one.prediction, MatchOptions(top=1)) for one in people)
    pngs = (result.matches[0].avatar.png() or b"" for result in results)
    return [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]


class Judge:
    def __init__(self) -> None:
        from transformers import AutoImageProcessor, SiglipVisionModel

        self._processor = AutoImageProcessor.from_pretrained(JUDGE)
        self._model = SiglipVisionModel.from_pretrained(JUDGE).eval().requires_grad_(False)

    def embeddings(self, pictures: Sequence[Image.Image]) -> NDArray[np.float32]:
        """Returns unit vectors, centred on this set's mean, which takes out the medium."""
        batches = (pictures[start : start + 8] for start in range(0, len(pictures), 8))
        inputs = (self._processor(images=batch, return_tensors="pt") for batch in batches)
        found = unit(np.concatenate([self._model(**one).pooler_output.numpy() for one in inputs]))
        return unit(found - found.mean(axis=0))


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def chances(similarities: NDArray[np.float32]) -> NDArray[np.float64]:
    """Maps [photos, their avatars] to the share of each photo's trials that its own avatar wins."""
    beaten = (similarities < similarities.diagonal()[:, None]).sum(axis=1)
    trials = comb(len(similarities) - 1, DISTRACTORS)
    return np.array([comb(count, DISTRACTORS) / trials for count in beaten])


def print_study(people: Sequence[Person], styles: Sequence[str]) -> None:
    judge = Judge()
    photos = judge.embeddings([person.photo for person in people])
    print(f"{len(people)} photos\n\n| style | matched | standard error |\n|---|--:|--:|")
    for style in styles:
        won = chances(photos @ judge.embeddings(avatars_of(people, style)).T)
        error = won.std(ddof=1) / np.sqrt(len(won))
        print(f"| `{style}` | {won.mean():.1%} | {100 * error:.1f} |", flush=True)


def varied(people: Sequence[Person], count: int) -> list[Person]:
    """Takes a person of each apparent age and skin tone in turn."""
    seen: Counter[tuple[str | None, ...]] = Counter()
    turns = []
    for person in people:
        group = tuple(map(person.prediction.starter_tags.get, ("apparent_age", "skin_tone")))
        turns.append(seen[group])
        seen[group] += 1
    return [people[index] for index in np.argsort(turns, kind="stable")[:count]]


def write_sheet(people: Sequence[Person], styles: Sequence[str], path: Path) -> None:
    columns = [[person.photo for person in people], *(avatars_of(people, name) for name in styles)]
    across = PEOPLE_PER_ROW * len(columns)
    tiles = [picture for row in zip(*columns, strict=True) for picture in row]
    sheet = Image.new("RGB", (across * TILE, -(-len(tiles) // across) * TILE), "white")
    for number, picture in enumerate(tiles):
        row, column = divmod(number, across)
        sheet.paste(ImageOps.fit(picture, (TILE, TILE)), (column * TILE, row * TILE))
    sheet.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--numbers", choices=("even", "odd"), help="of the photos' file names")
    parser.add_argument("--scores", type=Path, help="`files`, and the starter's `scores` for them")
    parser.add_argument("--cropped", action="store_true", help="the photos are FairFace's crops")
    parser.add_argument("--styles", nargs="+", default=builtin_names())
    parser.add_argument("--sheet", type=Path, help="draw people beside their avatars, and no more")
    options = parser.parse_args()
    paths = sorted(options.photos.rglob("*.jpg"))
    if options.numbers:
        digits = "02468" if options.numbers == "even" else "13579"
        paths = [path for path in paths if path.stem[-1] in digits]
    Random(0).shuffle(paths)
    people = people_in(paths, options.scores, options.cropped)
    if options.sheet:
        chosen = varied(list(islice(people, 3 * options.count)), options.count)
        write_sheet(chosen, options.styles, options.sheet)
    else:
        print_study(list(islice(people, options.count)), options.styles)


if __name__ == "__main__":
    main()
