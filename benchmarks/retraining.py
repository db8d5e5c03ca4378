"""How long `tagbooth train` takes with its features cached, beside the same run with none.

python benchmarks/retraining.py FAIRFACE_FOLDER [--presets default fast]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairface")
    parser.add_argument("--presets", nargs="+", default=["default", "fast"])
    options = parser.parse_args()
    for preset in options.presets:
        with tempfile.TemporaryDirectory() as folder:
            variables = os.environ | {"TAGBOOTH_CACHE": folder}
            for run in ("empty cache", "cached"):
                command = [
                    "train",
                    options.fairface,
                    "--preset",
                    preset,
                    "--out",
                    Path(folder, run),
                ]
                started = time.monotonic()
                subprocess.run(
                    [sys.executable, "-m", "tagbooth", *command],
                    env=variables,
                    check=True,
                    capture_output=True,
                )
                print(f"{preset}, {run}: {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
