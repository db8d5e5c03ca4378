"""How soon a busy model server follows a release, a roll-back and a new catalogue.

python benchmarks/publishing_delay.py FAIRFACE_FOLDER --fast FAST_PREDICTOR
"""

import argparse
import asyncio
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from serving_speed import TOKEN, encoded, home_with, running, send_for

from models.releases.publication import read_publication, write_publication
from models.renderers.dicebear import shipped_catalogue
from serving.client import Client

CLIENTS, SECONDS = 16, 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--fast", type=Path, required=True)
    options = parser.parse_args()
    photo = next(options.photos.rglob("*.jpg")).read_bytes()

    with (
        tempfile.TemporaryDirectory() as home,
        running(["tagbooth", "serve"], home_with(None, Path(home))) as server,
        Client(server.url, TOKEN) as client,
        ThreadPoolExecutor() as pool,
    ):
        published = Path(home, "published")
        shutil.copytree(options.fast, published / "fast")
        shutil.copy(shipped_catalogue("lorelei"), published / "new.csv")
        client.match(photo)
        bodies = [encoded(photo, {"cropped": "true"})]
        load = pool.submit(asyncio.run, send_for(SECONDS, server.url + "/match", bodies, CLIENTS))

        def report(change: str, seen: Callable[[], bool], **fields: Any) -> None:
            time.sleep(2)
            write_publication(published, replace(read_publication(published), **fields))
            start = time.perf_counter()
            while not seen():
                time.sleep(0.05)
            print(f"| {change} | {time.perf_counter() - start:.1f} |")

        print("| change | seconds to the first reply that shows it |\n|---|--:|")
        for change, name in (("release", "fast"), ("roll-back", None)):
            wanted = name or "starter"
            report(
                change, lambda w=wanted: client.tags(photo, True)["predictor"] == w, predictor=name
            )
        systems = {"new": "new.csv"}
        report("catalogue", lambda: client.systems()[-1]["name"] == "new", systems=systems)
        assert not load.done(), "the load ended before the changes did"
        print(f"\n{len(load.result()[0])} requests from {CLIENTS} clients meanwhile; none failed.")


if __name__ == "__main__":
    main()
