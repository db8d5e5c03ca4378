"""How true the skin's colour is, and how little it moves with the light.

    python benchmarks/skin.py LONDON FAIRFACE [--scores FILE]

LONDON is the Face Research Lab London Set, with MediaPipe's points in `landmarks.npz`. No constant
was fitted on it. FairFace is scored out of fold: the default preset is cross-validated on it,
unless `--scores` gives such scores. Its race labels only group the results.
"""

import argparse
import colorsys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import process_time

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy.spatial import ConvexHull

from models.common.errors import InputError
from models.datasets.folder import open_dataset
from models.matching.colours import colours_of
from models.predictor.combined import CombinedPrediction
from models.predictor.evaluation.scoring import cross_validate
from models.predictor.presets import PRESETS
from models.predictor.runtime import LocalPredictors
from models.predictor.served import ServedPredictors
from models.predictor.training.progress import Progress
from models.predictor.training.relighting import relit
from models.vision.colours.samples import sample_colours
from models.vision.colours.skin import SKIN_TONES, estimate_skin
from models.vision.colours.spaces import lab_of_hex, to_lab, to_linear
from models.vision.faces import FaceCrop, crop_face
from models.vision.photos import encode_picture, open_photo

METHODS = ("pixels and tone, as served", "pixels alone", "tone alone", "baseline: a fixed box")
LIGHTS = {"×0.25": 0.25, "face ×0.28": 0.28, "×2": 2, "lamp": (0.85, 0.5, 0.22)}
CHEEKS, CHEEK_RADIUS = (50, 280), 12
"""MediaPipe's points in the middle of the cheeks, and the pixels that are taken round each."""


def fixed_box(crop: Image.Image) -> np.ndarray:
    """The baseline: the lit pixels of a box, brightened by up to 1.6 and held to skin's hues."""
    box = tuple(np.multiply((0.42, 0.455, 0.58, 0.545), crop.width))
    pixels = np.asarray(crop.resize((24, 14), Image.Resampling.NEAREST, box)).reshape(-1, 3)
    lit = pixels[pixels.sum(axis=1).argsort()[218:319]]
    white = np.percentile(np.max(crop.resize((64, 64), Image.Resampling.NEAREST), axis=2), 99.5)
    colour = np.median(lit, axis=0) * np.clip(240 / max(white, 1), 1, 1.6)
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    least = np.interp(value, (140, 200, 255), (0.38, 0.25, 0.18))
    most = np.interp(value, (140, 200, 255), (0.6, 0.53, 0.38))
    if saturation < 0.08:
        hue, saturation = 23 / 360, (least + most) / 2
    hue = 23 / 360 + np.clip((hue - 23 / 360 + 0.5) % 1 - 0.5, -7 / 360, 7 / 360)
    tone = np.array(colorsys.hsv_to_rgb(hue, np.clip(saturation, least, most), 1))
    luma = (0.299, 0.587, 0.114)
    return to_lab(to_linear(np.rint(tone * min(255, colour @ luma / (tone @ luma))).astype(int)))


def skins(crop: FaceCrop, combined: CombinedPrediction, seconds: list[float]) -> np.ndarray:
    """Returns each method's colour [methods, Lab], and notes the time that all colours took."""
    tones = combined.starter_probabilities["skin_tone"]  # first, as decoding tags is not timed
    started = process_time()
    samples = sample_colours(crop.picture, crop.landmarks)
    served = colours_of(samples, combined).by_part["skin"]
    seconds.append(process_time() - started)
    tone = sum(chance * lab_of_hex(SKIN_TONES[name]) for name, chance in tones.items())
    alone = estimate_skin(samples, None).lab
    return np.stack([lab_of_hex(served), alone, tone, fixed_box(crop.picture)])


def relightings(picture: Image.Image, points: np.ndarray) -> Iterator[Image.Image]:
    """Yields the picture as it is, and then under each of `LIGHTS`."""
    yield picture
    outline = Image.new("L", picture.size)
    ImageDraw.Draw(outline).polygon(points[ConvexHull(points).vertices].ravel().tolist(), 255)
    face = np.asarray(outline.filter(ImageFilter.GaussianBlur(4)))[..., None] / 255
    for name, gain in LIGHTS.items():
        gains = 1 + (np.array(gain) - 1) * (face if name.startswith("face") else 1)
        yield relit(picture, gains)


def cheek_colour(picture: Image.Image, points: np.ndarray) -> np.ndarray:
    y, x = np.ogrid[: picture.height, : picture.width]
    near = [np.hypot(x - across, y - down) < CHEEK_RADIUS for across, down in points[[*CHEEKS]]]
    return np.median(to_lab(to_linear(np.asarray(picture)[np.any(near, axis=0)])), axis=0)


def london_figures(folder: Path, served: ServedPredictors, seconds: list[float]) -> np.ndarray:
    """Returns the correlation with the cheeks, then each light's mean ΔE: [figures, methods]."""
    predictors, found, cheeks = LocalPredictors(served), [], []
    with np.load(folder / "landmarks.npz") as stored:
        meshes = dict(zip(stored["files"], stored["points"][..., :2].astype(float), strict=True))
    for file in (file for file in meshes if file.startswith("neutral/")):
        picture = open_photo((folder / file).read_bytes())
        cheeks.append(cheek_colour(picture, meshes[file]))
        for lit in relightings(picture, meshes[file]):
            crop = crop_face(encode_picture(lit))
            pixels = {framing: framing.pixels(crop.picture) for framing in served.framings}
            found.append(skins(crop, predictors.predict(pixels), seconds))
    colours = np.reshape(found, (len(cheeks), 1 + len(LIGHTS), len(METHODS), 3))
    correlations = np.corrcoef(np.array(cheeks)[:, 0], colours[:, 0, :, 0].T)[0, 1:]
    moves = np.linalg.norm(colours[:, 1:] - colours[:, :1], axis=-1).mean(axis=0)
    print(f"London: {len(cheeks)} people")
    return np.vstack([correlations, moves])


def crossings(
    folder: Path, scores: Path | None, served: ServedPredictors, seconds: list[float]
) -> np.ndarray:
    """Returns, for each method, the share of people beyond the other side's median lightness."""
    dataset = open_dataset(folder, served.chain.schemas[-1])
    if scores:
        with np.load(scores) as stored:
            rows = dict(zip(stored["files"], stored["scores"], strict=True))
    elif (dataset.tags[:, dataset.schema.column_of("skin_tone")] < 0).all():
        raise SystemExit(f"{folder} has no skin tones. Give it the starter's tags.csv.")
    else:
        held_out = cross_validate(dataset, PRESETS["default"], 5, None, Progress())
        files = (dataset.photos[row].file for row in held_out.rows)
        rows = dict(zip(files, held_out.prediction.scores, strict=True))
    darker: list[np.ndarray] = []
    lighter: list[np.ndarray] = []
    sides = {"Black": darker, "White": lighter, "East Asian": lighter}
    for photo in dataset.photos:
        if (side := sides.get(photo.groups.get("race", ""))) is not None:
            with suppress(InputError):
                crop = crop_face(dataset.path_of(photo).read_bytes())
                combined = CombinedPrediction(served.chain, [rows[photo.file]])
                side.append(skins(crop, combined, seconds)[:, 0])
    print(f"FairFace: {len(darker)} Black people, and {len(lighter)} White or East Asian")
    crossed = [darker > np.median(lighter, axis=0), lighter < np.median(darker, axis=0)]
    return np.concatenate(crossed).mean(axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("london", type=Path)
    parser.add_argument("fairface", type=Path)
    parser.add_argument("--scores", type=Path, help="`files`, and their out-of-fold `scores`")
    options = parser.parse_args()
    served, seconds = ServedPredictors({}), []
    london = london_figures(options.london, served, seconds)
    crossed = crossings(options.fairface, options.scores, served, seconds)
    print(f"\n| method | correlation | {' | '.join(LIGHTS)} | crossings |\n|---{'|--:' * 6}|")
    print(f"| target | ≥ 0.85 |{' ≤ 6 |' * len(LIGHTS)} ≤ 3% |")
    for method, (correlation, *moves), share in zip(METHODS, london.T, crossed, strict=True):
        cells = " | ".join(f"{move:.1f}" for move in moves)
        print(f"| {method} | {correlation:.2f} | {cells} | {share:.1%} |")
    print(f"\nAll five colours take a median of {1000 * np.median(seconds):.1f} ms of CPU a photo.")


if __name__ == "__main__":
    main()
