"""How long a running model server takes to draft an avatar from a photo, and to change it.

    python -m benchmarks.drafting PHOTO...

It starts a server of its own. Each draft has a hairstyle and an outfit that this server has not
drawn in that look, and the time runs until the GLB has arrived.
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from tests.support.model_server import RunningServer, running_server

LOOKS = ("stylised", "lifelike")
STATELESS_PROMPTS = (
    "long wavy hair, in a floral dress",
    "an afro, a full beard, round glasses and a suit",
    "a ponytail and a cap, in a hoodie and jeans",
    "many braids, in a long coat with a scarf",
    "short curly hair, in a striped polo shirt and shorts",
)
JOB_PROMPTS = (
    "long straight hair, in a robe",
    "a bun and earrings, in a lab coat",
    "a crew cut and a goatee, in a jacket and boots",
    "dreadlocks, in overalls",
    "a bob and a beret, in a raincoat",
)
CHANGES = {
    "a change of the top's colour": {"colours": {"top": "#336699"}},
    "a change of the hair's colour": {"colours": {"hair": "#993366"}},
    "a change of the skin's colour": {"colours": {"skin": "#b98a66"}},
    "a change of expression": {"tags": {"expression": "surprised"}},
}


class Stopwatch:
    """Notes seconds by the clock, and of the server's CPU, which a busy machine distorts less."""

    def __init__(self, server: RunningServer) -> None:
        self._server = server
        self.laps: dict[str, list[tuple[float, float]]] = defaultdict(list)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        cpu, start = self._cpu(), time.perf_counter()
        yield
        self.laps[name].append((time.perf_counter() - start, self._cpu() - cpu))

    def _cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._server.descendants())


def measure(server: RunningServer, paths: list[Path]) -> Stopwatch:
    client, watch = server.client, Stopwatch(server)
    photos = cycle([[(path.name, path.read_bytes())] for path in paths])
    with watch.timing("the server's first draft"):
        client.draft_file("bald", next(photos), look="lifelike")
    for look in LOOKS:
        for prompt in STATELESS_PROMPTS:
            with watch.timing(f"{look}: `POST /draft`"):
                made = client.draft_file(prompt, next(photos), look=look)
            if made.draft["why_stylised"]:
                raise SystemExit(f"Give other photos. {made.draft['why_stylised']}")
        for prompt in JOB_PROMPTS:
            with watch.timing(f"{look}: a job that can be changed"):
                job = client.create_avatar(prompt, next(photos), draft_only=True, look=look)["id"]
                client.avatar_file(job, "draft.glb")
            for name, change in CHANGES.items():
                with watch.timing(f"{look}: {name}"):
                    client.change_draft(job, "", **change)  # type: ignore[arg-type]
                    client.avatar_file(job, "draft.glb")
    return watch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="+", type=Path)
    paths = parser.parse_args().photos
    with tempfile.TemporaryDirectory() as home, running_server(Path(home)) as server:
        laps = measure(server, paths).laps
    print("| | median | slowest | median CPU |\n|---|---|---|---|")
    for name, times in laps.items():
        clock, cpu = zip(*times, strict=True)
        figures = statistics.median(clock), max(clock), statistics.median(cpu)
        print(f"| {name} |", *(f"{seconds:.2f} s |" for seconds in figures))


if __name__ == "__main__":
    main()
