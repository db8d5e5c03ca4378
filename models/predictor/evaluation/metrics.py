"""How good predicted tags are, and the assets that they retrieve."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.tags.schema import UNKNOWN, Codes, Schema

Floats = NDArray[np.float64]

_DRAWS = 1000

TOP = 5
_CONFIDENCE_BINS = 10


class Bootstrap:
    """Arrays that come from it start with a draws axis. Draw 0 is the photos as they are."""

    def __init__(self, photos: int) -> None:
        self._counts = np.ones((1 + _DRAWS, photos), np.float32)
        generator = np.random.default_rng(0)
        for counts in self._counts[1:] if photos else ():
            counts[:] = np.bincount(generator.integers(photos, size=photos), minlength=photos)

    def total(self, values: NDArray[Any]) -> Floats:
        """[photos, ...] → [draws, ...]"""
        return np.tensordot(self._counts, values.astype(np.float32), 1).astype(np.float64)

    def mean(self, values: NDArray[Any], counted: NDArray[np.bool_]) -> Floats:
        """Over the photos that count; NaN if none does."""
        return ratio(self.total(np.where(counted, values, 0)), self.total(counted))

    def figures(self, **draws: Floats) -> dict[str, Any]:
        """NAME and NAME_interval for each. What is undefined is None."""
        found: dict[str, Any] = {}
        for name, values in draws.items():
            defined = bool(np.isfinite(values[0]))
            found[name] = round(float(values[0]), 6) if defined else None
            found[f"{name}_interval"] = None
            if defined and self._counts.shape[1] > 1:
                found[f"{name}_interval"] = np.nanpercentile(values, [2.5, 97.5]).round(6).tolist()
        return found


def ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=bottom > 0)


def mean_of_defined(values: Floats) -> Floats:
    """Over the last axis."""
    return ratio(np.nansum(values, axis=-1), np.isfinite(values).sum(axis=-1))


def recentred(draws: Floats) -> Floats:
    """For a sum of absolute gaps, which resampling's noise always makes larger than it is."""
    if not np.isfinite(draws[0]):
        return draws
    return np.append(draws[0], (draws[1:] - np.nanmedian(draws) + draws[0]).clip(0))


@dataclass(frozen=True, eq=False)
class TagResults:
    """Each array is [photos, attributes]."""

    schema: Schema
    truth: Codes
    predicted: Codes
    confidence: NDArray[np.float32]

    def figures(self, photos: NDArray[np.intp], bootstrap: Bootstrap) -> dict[str, Any]:
        """By attribute, and their mean over the attributes that count in the search."""
        names = self.schema.names
        draws = [self._draws(photos, column, bootstrap) for column in range(len(names))]
        known = (self.truth[photos] >= 0).sum(axis=0).tolist()
        averaged = np.flatnonzero(self.schema.weighted | ~self.schema.weighted.any())
        means = {
            name: mean_of_defined(np.stack([draws[column][name] for column in averaged], axis=1))
            for name in draws[0]
        }
        return bootstrap.figures(**means) | {
            "attributes": {
                name: {"photos": count, **bootstrap.figures(**found)}
                for name, count, found in zip(names, known, draws, strict=True)
            }
        }

    def _draws(
        self, photos: NDArray[np.intp], column: int, bootstrap: Bootstrap
    ) -> dict[str, Floats]:
        truth, predicted = self.truth[photos, column], self.predicted[photos, column]
        options = np.arange(len(self.schema.attributes[column].options))
        known, hit, has_option = truth >= 0, truth == predicted, truth[:, None] == options
        recall = bootstrap.mean(hit[:, None], has_option)
        # The commonest answer is that of all scored photos, whichever group these are.
        commonest = (self.truth[:, column, None] == options).sum(axis=0).argmax()
        confidence, answered = self.confidence[photos, column], known & (predicted >= 0)
        bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
        in_bin = answered[:, None] & (bins[:, None] == np.arange(_CONFIDENCE_BINS))
        gaps = np.abs(bootstrap.total(in_bin * (hit - confidence)[:, None])).sum(axis=1)
        return {
            "accuracy": bootstrap.mean(hit, known),
            "baseline_accuracy": bootstrap.mean(truth == commonest, known),
            "balanced_accuracy": mean_of_defined(recall),
            "baseline_balanced_accuracy": mean_of_defined(
                bootstrap.mean((truth == commonest)[:, None], has_option)
            ),
            "calibration_error": recentred(ratio(gaps, bootstrap.total(answered))),
            "hidden_found": bootstrap.mean(hit, truth == UNKNOWN),
            "wrongly_hidden": bootstrap.mean(predicted == UNKNOWN, known),
        }


@dataclass(frozen=True, eq=False)
class RetrievalResults:
    """The paper's Table 4. Distances are from a photo's true tags to an asset's: [photos, TOP]."""

    counted: NDArray[np.bool_]
    """[photos]: which have a known tag that counts in the search."""
    floor: Floats
    """To the assets that the true tags retrieve."""
    searches: dict[str, Floats]
    """To the assets that each search retrieves."""

    def figures(self, photos: NDArray[np.intp], bootstrap: Bootstrap) -> dict[str, Any]:
        counted, floor = self.counted[photos], self.floor[photos]

        def means(**values: NDArray[Any]) -> dict[str, Any]:
            draws = {name: bootstrap.mean(value, counted) for name, value in values.items()}
            return bootstrap.figures(**draws)

        def search(distances: Floats) -> dict[str, Any]:
            return means(
                top1=distances[:, 0] == floor[:, 0],
                top5=distances.min(axis=1) == floor[:, 0],
                distance_top1=distances[:, 0],
                distance_top5=distances.mean(axis=1),
                above_floor=distances[:, 0] - floor[:, 0],
            )

        return {
            "photos": int(counted.sum()),
            "left_out": int((~counted).sum()),
            "floor": means(distance_top1=floor[:, 0], distance_top5=floor.mean(axis=1)),
            "searches": {name: search(found[photos]) for name, found in self.searches.items()},
        }
