"""Milliseconds to search 10,000 assets for one photo, beside a direct sum and a full sort.

python benchmarks/search_speed.py
"""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from models.tags.catalogue import Asset, Catalogue
from models.tags.schema import Codes, Schema
from models.tags.schema.files import load_schema
from models.tags.search import AssetSearch

ASSETS, PHOTOS, TOP = 10_000, 2_000, 5


def random_codes(schema: Schema, count: int, random: np.random.Generator) -> Codes:
    """Returns tag sets that are nearly all different, which is the search's slowest case."""
    sizes = [len(attribute.options) for attribute in schema.attributes]
    return random.integers(0, sizes, (count, len(sizes)), np.int16)


def direct_search(catalogue: Catalogue, photo: Codes) -> NDArray[np.intp]:
    distances = np.zeros(len(catalogue.assets))
    for attribute, tags, tag in zip(
        catalogue.schema.attributes, catalogue.codes.T, photo, strict=True
    ):
        distances += attribute.weight * (
            np.abs(tags - tag) if attribute.is_ordinal else tags != tag
        )
    return distances.argsort(kind="stable")[:TOP]


def report(name: str, search_for: Callable[[int], object]) -> None:
    times = []
    for photo in range(PHOTOS):
        start = time.perf_counter()
        search_for(photo)
        times.append(time.perf_counter() - start)
    p50, p95 = np.percentile(times, [50, 95]) * 1000
    print(f"| {name} | {p50:.2f} | {p95:.2f} |")


def main() -> None:
    schema, random = load_schema("portrait"), np.random.default_rng(0)
    rows = enumerate(random_codes(schema, ASSETS, random))
    catalogue = Catalogue.from_rows(schema, ((Asset(f"{n:05}"), codes) for n, codes in rows))
    search, photos = AssetSearch(catalogue), random_codes(schema, PHOTOS, random)
    probabilities = [
        random.dirichlet(np.ones(len(tag.options)), (PHOTOS, 1)) for tag in schema.attributes
    ]
    direct = [direct_search(catalogue, photo) for photo in photos]
    assert np.array_equal(search.nearest(photos, TOP).assets, direct)

    print("| search | p50 ms | p95 ms |\n|---|--:|--:|")
    report(
        "expected distance", lambda n: search.nearest_expected([s[n] for s in probabilities], TOP)
    )
    report("the paper's", lambda n: search.nearest(photos[n : n + 1], TOP))
    report(
        "baseline: the paper's, summed and sorted", lambda n: direct_search(catalogue, photos[n])
    )


if __name__ == "__main__":
    main()
