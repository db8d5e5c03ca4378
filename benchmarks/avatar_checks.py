"""The engine's three modes and the paper's ablations, with the miniature model or any other.

python -m benchmarks.avatar_checks [prompts] [photos] [hybrid] [ablations] [--pictures DIR]
"""

import argparse
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from avatar_engine.export.avatar import Avatar
from avatar_engine.export.turntable import whole_body
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.studio import photograph
from tests.support.miniature import proof
from tests.support.miniature.pictures import COLOURS, caption

SUBJECTS, SIDE = list(proof.PEOPLE)[:3], 200
PARTS = ("prompts", "photos", "hybrid", "ablations")


class Trials:
    """Each prints a table, and gives rows of pictures."""

    def __init__(self, scratch: Path, model: str, preset: str) -> None:
        self.scratch, self.model, self.preset = scratch, model, preset
        self.identity, self.avatar = cache(self._identity), cache(self._avatar)

    def prompts(self) -> list[list[Image.Image]]:
        words, pictures, right = list(COLOURS), [], 0
        for number in range(10):
            asked = words[number % 8], words[(3 * number + 2 + number // 8 * 3) % 8]
            avatar = self.avatar(caption(*asked))
            found = tuple(proof.colour_word(avatar, region) for region in ("hair", "shirt"))
            right += found == asked
            print(f"| {caption(*asked)} | {' | '.join(found)} |", flush=True)
            pictures.append(whole_body(avatar, 20, SIDE))
        print(f"{right} of 10 match.")
        return [pictures[:5], pictures[5:]]

    def photos(self) -> list[list[Image.Image]]:
        print(f"| avatar of | {' | '.join(proof.PEOPLE)} | its own, without fine-tuning |")
        untuned, rows = self.avatar("a person"), []
        for name in SUBJECTS:
            avatar = self.avatar("", name)
            distances = [proof.lab_distance(avatar, other) for other in proof.PEOPLE]
            distances.append(proof.lab_distance(untuned, name))
            print(f"| {name} | {' | '.join(f'{far:.1f}' for far in distances)} |", flush=True)
            views = [
                whole_body(made, azimuth, SIDE)
                for made, azimuth in ((avatar, 20), (avatar, 160), (untuned, 20))
            ]
            rows.append([_person(name), *views])
        return rows

    def hybrid(self) -> list[list[Image.Image]]:
        print("| person | hair asked | before | after | clothes before | after | nearest other |")
        pictures = []
        for name, colour in zip(SUBJECTS, ("yellow", "green", "blue"), strict=True):
            pair = self.avatar("", name), self.avatar(f"[V] with {colour} hair", name)
            others = (
                proof.lab_distance(pair[1], other, "clothes")
                for other in proof.PEOPLE
                if other != name
            )
            distances = [
                *(proof.lab_distance(avatar, name, "clothes") for avatar in pair),
                min(others),
            ]
            cells = [name, colour, *(proof.colour_word(avatar, "hair") for avatar in pair)]
            print(f"| {' | '.join([*cells, *(f'{far:.1f}' for far in distances)])} |", flush=True)
            pictures += [whole_body(avatar, 20, SIDE) for avatar in pair]
        return [pictures]

    def ablations(self) -> list[list[Image.Image]]:
        print("| setting | whole | head | clothes | degrees off the true normals |")
        name, columns = SUBJECTS[0], []
        for letter in "ABCDE":
            avatar = self.avatar("", name) if letter == "A" else self.avatar("", name, letter)
            figures = [
                proof.lab_distance(avatar, name, region) for region in ("all", "head", "clothes")
            ]
            figures.append(proof.normal_error(avatar, name))
            print(f"| {letter} | {' | '.join(f'{value:.1f}' for value in figures)} |", flush=True)
            face = Camera.framing(avatar.skeleton.joint("Head"), 0.5, 30, 5, 25)
            columns.append([whole_body(avatar, 20, SIDE), photograph(avatar.parts, face, SIDE)])
        return [list(row) for row in zip(*columns, strict=True)]

    def _identity(self, name: str, ablation: str) -> Path:
        photos, out = self.scratch / name, self.scratch / f"{name}-{ablation}"
        if not photos.exists():
            proof.write_photos(name, photos)
        command = ["avatar", "identity", photos, "--out", out, "--model", self.model]
        command += ["--preset", self.preset, "--ablation", ablation, "--yes"]
        subprocess.run([sys.executable, "-m", "tagbooth", *command], check=True, stdout=sys.stderr)
        return out

    def _avatar(self, prompt: str, name: str | None = None, ablation: str = "A") -> Avatar:
        identity = name and self.identity(name, "E" if ablation == "E" else "A")
        folder = self.scratch / f"run {prompt} {name} {ablation}"
        return proof.distilled(folder, prompt, identity, ablation, self.model, self.preset)


def _person(name: str) -> Image.Image:
    return photograph(proof.figure_of(name).pieces, Camera.framing((0, 0.9, 0), 2, 20, 6, 25), SIDE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--pictures", type=Path, help="a folder for a sheet of each part")
    parser.add_argument("--keep", type=Path, help="a folder for the runs, which then resume")
    parser.add_argument("--model", default=str(proof.MODEL))
    parser.add_argument("--preset", default="miniature")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trials = Trials((options.keep or Path(scratch)).resolve(), options.model, options.preset)
        for part in options.parts:
            rows = getattr(trials, part)()
            if options.pictures:
                sheet = np.concatenate([np.concatenate(row, axis=1) for row in rows])
                Image.fromarray(sheet).save(options.pictures / f"{options.preset}-{part}.png")


if __name__ == "__main__":
    main()
