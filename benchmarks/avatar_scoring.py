"""Whether `avatar score` ranks a draft's own prompt first among ten.

python -m benchmarks.avatar_scoring [--model NAME]
"""

import argparse

import numpy as np

from avatar_engine.body.choice import BodyChoice
from avatar_engine.draft import Wishes, make_draft
from avatar_engine.export.turntable import viewpoints
from avatar_engine.likeness import Likeness
from avatar_engine.scoring import SIGLIP2, VIEW_SIZE, Scorer

PROMPTS = [
    "a sailor in a yellow raincoat",
    "an old wizard with a long white beard",
    "a woman in a red dress",
    "a businessman in a black suit",
    "a chef",
    "a boy in a green hoodie and shorts",
    "a doctor in a white coat",
    "a robot knight",
    "a cowboy in jeans and a checked shirt",
    "an astronaut",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=SIGLIP2)
    scorer, first = Scorer(parser.parse_args().model), 0
    print("| draft of | its prompt's rank | score | best other score |\n|---|--:|--:|--:|")
    for number, prompt in enumerate(PROMPTS):
        avatar = make_draft(Wishes(prompt), Likeness(), BodyChoice()).avatar
        scores = np.mean(scorer(viewpoints(avatar, VIEW_SIZE), PROMPTS), axis=1)
        own, others = scores[number], np.delete(scores, number)
        first += own > others.max()
        print(f"| {prompt} | {1 + (others >= own).sum()} | {own:.1f} | {others.max():.1f} |")
    print(f"{first} of {len(PROMPTS)} are first. Chance is 1.")


if __name__ == "__main__":
    main()
