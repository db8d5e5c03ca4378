"""How often the outfit that is read from a picture is the one that was worn.

    python benchmarks/outfits.py PORTRAITS [--figures 60]

The pictures are rendered figures that the parser was not trained on, in front of the corners of
the FairFace crops in PORTRAITS. Real photos are harder, so these are upper bounds.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from avatar_engine.figure.style import Style
from avatar_engine.mannequins import mannequins, random_style
from models.predictor.training.parsing.scenes import backgrounds, staged
from models.vision.colours.spaces import lab_of_hex
from models.vision.outfit.reading import outfit_in
from models.vision.outfit.view import BodyView

USUAL_SLEEVES = {"tank_top": "none", "t_shirt": "short", "polo": "short"}
ALIKE = {"jeans": "trousers", "leggings": "trousers", "gown": "dress"}
ALIKE |= dict.fromkeys(("trainers", "dress_shoes", "flats"), "low shoes")


def kinds(tags: dict[str, str]) -> dict[str, str | None]:
    """Reduces tags to the distinctions that the reading claims to see."""
    seen = {name: ALIKE.get(option, option) for name, option in tags.items()}
    return {name: seen.get(name) for name in ("sleeves", "bottom", "shoes")} | {
        "dress": "yes" if seen.get("top") == "dress" else "no",
        "stripes": "yes" if seen.get("top_pattern") == "stripes" else "no",
    }


def worn(style: Style) -> dict[str, str]:
    usual = USUAL_SLEEVES.get(style["top"], "long")
    return {**style.tags, "sleeves": usual if style["sleeves"] == "usual" else style["sleeves"]}


def main(portraits: Path, figures: int) -> None:
    scenery, rng = backgrounds(sorted(portraits.glob("*.jpg"))[:100]), np.random.default_rng(1)
    results, misses, seconds = defaultdict(Counter), defaultdict(list), []
    styles = (random_style(Random(1000 + number)) for number in range(figures))
    for one in mannequins(styles, 1, Random(1)):
        picture, (x, y, side) = staged(one.pixels, one.covers, scenery, rng), one.face
        start = process_time()
        outfit = outfit_in(BodyView.of(picture, complex(x, y), side), np.zeros(3), None)
        seconds.append(process_time() - start)
        found = kinds(outfit.tags)
        for name, true in kinds(worn(one.style)).items():
            verdict = {true: "right", None: "not said"}.get(found[name])
            results[name][verdict or f"{true} as {found[name]}"] += 1
        for part in outfit.colours.keys() & {"top", "bottom", "shoes"} & one.style.colours.keys():
            read, true = (
                lab_of_hex(colours[part]) for colours in (outfit.colours, one.style.colours)
            )
            misses[part].append(np.linalg.norm(read - true))
    for name, counts in results.items():
        print(f"{name}: {dict(counts.most_common())}")
    for part, values in misses.items():
        print(f"colour of {part}: median ΔE {np.median(values):.0f} in {len(values)}")
    print(f"{np.median(seconds):.2f} s of CPU a picture")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("portraits", type=Path)
    parser.add_argument("--figures", type=int, default=60)
    main(**vars(parser.parse_args()))
