from collections.abc import Mapping, Sequence
from typing import Any

WIDTH, HEIGHT = 520, 200


def loss_chart(curve: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """Compute the points of the training and validation curves, on axes that start at zero loss."""
    series = {
        name: [(line["epoch"], line[key]) for line in curve if line.get(key) is not None]
        for name, key in (("training", "train_loss"), ("validation", "validation_loss"))
    }
    points = [point for line in series.values() for point in line]
    if not points:
        return None
    first, last = min(points)[0], max(points)[0]
    span = max(1, last - first)
    highest = max(loss for _, loss in points) or 1
    lines = {
        name: " ".join(
            f"{WIDTH * (epoch - first) / span:.1f},{HEIGHT * (1 - loss / highest):.1f}"
            for epoch, loss in line
        )
        for name, line in series.items()
    }
    return {"lines": lines, "first": first, "last": last, "highest": highest}
