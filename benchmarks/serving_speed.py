"""Photos a second, latency and memory over HTTP, beside fp32 PyTorch ResNet-50 in plain BentoML.

    python benchmarks/serving_speed.py FAIRFACE_FOLDER [--fast PREDICTOR] [--before CHECKOUT]

The servers take turns in every round, so that a slow minute on the machine falls on all alike.
"""

import argparse
import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import aiohttp
import httpx
import numpy as np
import psutil
from PIL import Image
from skimage import data as samples

from models.common.files import MEGABYTE
from models.releases.publication import Publication, token_hash, write_publication
from models.vision.photos import encode_picture
from serving.client import Client

TOKEN = "benchmark"
BASELINE = "ResNet-50"
CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process

    def megabytes(self) -> float:
        """Returns the proportional set size, so that shared libraries count once."""
        tree = [self.process, *self.process.children(recursive=True)]
        return sum(process.memory_full_info().pss for process in tree) / MEGABYTE


@dataclass(frozen=True)
class Load:
    server: str
    what: str
    path: str
    clients: int


@contextmanager
def running(command: list[str], home: Path, checkout: Path = CHECKOUT) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = {
        "TAGBOOTH_HOME": str(home),
        "BENTOML_HOME": str(home),
        "BENTOML_DO_NOT_TRACK": "true",
        "PYTHONPATH": str(checkout.resolve()),
    }
    child = subprocess.Popen(
        [sys.executable, "-m", *command, "--port", str(port)],
        env=os.environ | variables,
        cwd=Path(__file__).parent,
        stdout=subprocess.DEVNULL,
    )
    try:
        with Client(f"http://127.0.0.1:{port}") as client:
            while not client.ready():
                assert child.poll() is None, f"{command} stopped"
                time.sleep(0.2)
        yield Server(client.url, psutil.Process(child.pid))
    finally:
        child.terminate()
        child.wait()


def home_with(predictor: Path | None, home: Path) -> Path:
    if predictor:
        shutil.copytree(predictor, home / "published" / "predictor")
    publication = Publication((token_hash(TOKEN),), "predictor" if predictor else None)
    write_publication(home / "published", publication)
    return home


def encoded(photo: bytes, fields: dict[str, str]) -> tuple[bytes, dict[str, str]]:
    """Encodes a request beforehand, because the clients run on the servers' cores."""
    files = {"photo": ("photo.jpg", photo, "image/jpeg")}
    request = httpx.Request("POST", "/", files=files, data=fields)
    headers = {"Content-Type": request.headers["Content-Type"], "Authorization": f"Bearer {TOKEN}"}
    return request.read(), headers


def twelve_megapixels() -> bytes:
    """Returns a JPEG with a sensor's grain, so that it is as slow to decode as a phone's."""
    picture = Image.fromarray(samples.rocket()).resize((4032, 3024))
    picture.paste(Image.fromarray(samples.astronaut()).resize((2600, 2600)), (800, 424))
    grain = np.random.default_rng(0).normal(0, 5, (3024, 4032, 1))
    return encode_picture(Image.fromarray(np.uint8(np.clip(np.asarray(picture) + grain, 0, 255))))


async def send_for(
    seconds: float, url: str, bodies: list[tuple[bytes, dict[str, str]]], clients: int
) -> tuple[list[float], float]:
    """Returns the latencies and the photos a second. Each client sends again on a reply."""
    latencies, supply, start = [], cycle(bodies), time.perf_counter()

    async def client(session: aiohttp.ClientSession) -> None:
        while (sent := time.perf_counter()) < start + seconds:
            body, headers = next(supply)
            async with session.post(url, data=body, headers=headers) as response:
                reply = await response.read()
            assert response.status == 200, reply
            latencies.append(time.perf_counter() - sent)

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(client(session) for _ in range(clients)))
    return latencies, len(latencies) / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--fast", type=Path, help="a predictor of the `fast` preset")
    parser.add_argument("--before", type=Path, help="another checkout, whose starter is timed too")
    parser.add_argument("--default", type=Path, help="the starter, unless given")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=6)
    options = parser.parse_args()

    photos = [path.read_bytes() for path in sorted(options.photos.rglob("*.jpg"))[:200]]
    bodies = {
        "448 px": [encoded(photo, {}) for photo in photos],
        "448 px, cropped": [encoded(photo, {"cropped": "true"}) for photo in photos],
        "12 MP, face found": [encoded(twelve_megapixels(), {})],
    }
    setups = {"default": (options.default, CHECKOUT)}
    if options.fast:
        setups["fast"] = (options.fast, CHECKOUT)
    if options.before:
        setups["before"] = (None, options.before)
    loads = [Load(BASELINE, "448 px", "/tags", clients) for clients in (1, 16)] + [
        Load(server, what, path, clients)
        for server in setups
        for what, path, clients in [
            *(("448 px, cropped", path, n) for path in ("/tags", "/match") for n in (1, 16)),
            ("12 MP, face found", "/match", 1),
        ]
    ]
    latencies, rates = defaultdict(list), defaultdict(list)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        plain = ["bentoml", "serve", "plain_resnet_service:PlainResNet", "--host", "127.0.0.1"]
        servers = {BASELINE: stack.enter_context(running(plain, scratch / "plain"))}
        for name, (predictor, checkout) in setups.items():
            home = home_with(predictor, scratch / name)
            servers[name] = stack.enter_context(running(["tagbooth", "serve"], home, checkout))
        for seconds in [1, *[options.seconds] * options.rounds]:
            for load in loads:
                url = servers[load.server].url + load.path
                times, rate = asyncio.run(send_for(seconds, url, bodies[load.what], load.clients))
                latencies[load].append(times)
                rates[load].append(rate)
        memory = {name: server.megabytes() for name, server in servers.items()}

    print("| server | request | clients | photos/s | range | × baseline | p50 ms | p95 ms |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for load in loads:  # the first round only warms up
        rate, baseline = rates[load][1:], rates[Load(BASELINE, "448 px", "/tags", load.clients)][1:]
        ratio = "" if "12 MP" in load.what else f"{np.median(rate) / np.median(baseline):.2f}"
        p50, p95 = np.percentile(np.concatenate(latencies[load][1:]), [50, 95]) * 1000
        print(
            f"| {load.server} | `{load.path}`, {load.what} | {load.clients} "
            f"| {np.median(rate):.1f} | {min(rate):.1f}–{max(rate):.1f} "
            f"| {ratio} | {p50:.0f} | {p95:.0f} |"
        )
    print("\nMemory:", ", ".join(f"{name} {size:.0f} MB" for name, size in memory.items()))
    print(f"The 12 MP photo is {len(bodies['12 MP, face found'][0][0]) / MEGABYTE:.1f} MB.")


if __name__ == "__main__":
    main()
