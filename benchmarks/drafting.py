"""How long `tagbooth avatar draft` takes, from the command's start to its GLB.

python benchmarks/drafting.py PHOTO
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUSIEST = "top_curl=coily,side_length=long,facial_hair=beard,glasses=clear,top=coat"


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tagbooth", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    photo = parser.parse_args().photo
    with tempfile.TemporaryDirectory() as folder:
        draft = ["avatar", "draft", "--out", str(Path(folder, "draft.glb"))]
        seconds(*draft, photo)  # fills the caches
        for name, arguments in {
            "baseline: `tagbooth match`": ["match", photo],
            "from tags": draft,
            "from a photo": [*draft, photo],
            "from a photo, with the busiest hair": [*draft, photo, "--tags", BUSIEST],
        }.items():
            print(f"| {name} | {sorted(seconds(*arguments) for _ in range(3))[1]:.1f} s |")


if __name__ == "__main__":
    main()
