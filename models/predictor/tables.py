"""An evaluation report as tables of text, for the terminal and the model card alike."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from models.common.wording import how_many

Figures = Mapping[str, Any]

_PERCENT, _DISTANCE = ".1%", ".2f"
_SEARCHES = {"expected": "expected distance", "paper": "the paper's", "direct": "Direct"}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def summary(report: Figures) -> list[str]:
    """Returns the sentences that introduce a report's tables."""
    how = f" by {report['folds']}-fold cross-validation" if report["folds"] else ""
    left_out = report["left_out"]
    lines = [
        f"{how_many(report['photos'], 'photo')} scored{how}. Left out: {left_out['trained_on']:,} "
        f"that it was trained on, {left_out['prefilled']:,} with pre-filled answers."
    ]
    if report["accuracy"] is not None:
        lines.append(
            f"Mean tag accuracy: {cell(report, 'accuracy')}, over the attributes that count in the "
            f"search. The commonest answer gets {cell(report, 'baseline_accuracy')}. Brackets hold "
            "95% intervals."
        )
    if (served := report.get("served")) and not served["attributes"]:
        why = served.get("reason", "They have no attribute and photo in common with it.")
        lines.append(f"It is not compared with the served predictors. {why}")
    elif served and served["served_trained_on"]:
        seen = f"{served['served_trained_on']:,} of {how_many(served['photos'], 'photo')}"
        lines.append(f"What is served was trained on {seen} compared, which flatters it.")
    return lines


def tables(report: Figures) -> Iterator[Table]:
    scored = {name: row for name, row in report["attributes"].items() if row["photos"]}
    if scored:
        rows = {**scored, "mean": report}
        yield _table("Tags", "attribute", rows, _ACCURACY)
        yield _table("Confidence and hidden tags", "attribute", rows, _CONFIDENCE)
    if (served := report.get("served")) and served["attributes"]:
        rows = served["attributes"] | {"mean": served}
        if served["served_trained_on"]:
            rows["mean, new to both"] = served["unseen"]
        yield _table(f"Beside {', '.join(served['predictors'])}", "attribute", rows, _SERVED)
    if (retrieval := report["retrieval"]) and retrieval["photos"]:
        searches = {_SEARCHES[name]: row for name, row in retrieval["searches"].items()}
        title = (
            f"Retrieval from {report['system']}: {how_many(retrieval['photos'], 'photo')} "
            f"({retrieval['left_out']:,} with no known tag left out)"
        )
        yield _table(title, "search", searches | {"floor": retrieval["floor"]}, _RETRIEVAL)
    for group, members in report["groups"].items():
        rows = {name: _best_search(row) | row for name, row in members.items()}
        columns = {key: spec for key, spec in _GROUP.items() if _has(rows, key)}
        yield _table(f"By {group}", group, rows, columns)


def attributes_by_group(report: Figures) -> Iterator[Table]:
    """Yields each attribute's accuracy in each group. These are too wide for a terminal."""

    def both(figures: Figures) -> str:
        if not figures["photos"]:
            return "–"
        return f"{figures['accuracy']:.0%} / {figures['balanced_accuracy']:.0%}"

    names = [name for name, row in report["attributes"].items() if row["photos"]]
    for group, members in report["groups"].items() if names else ():
        yield Table(
            f"Each attribute by {group}: accuracy / balanced",
            ["attribute", *(f"{name} ({row['photos']:,})" for name, row in members.items())],
            [
                [name, *(both(row["attributes"][name]) for row in members.values())]
                for name in names
            ],
        )


def cell(figures: Figures, name: str, pattern: str = _PERCENT) -> str:
    """Formats one figure of a report, with its confidence interval in brackets."""
    if figures.get(name) is None:
        return "–"
    interval = figures.get(f"{name}_interval")
    bounds = "–".join(format(bound, pattern).rstrip("%") for bound in interval or ())
    return format(figures[name], pattern) + (f" ({bounds})" if bounds else "")


_ACCURACY = {
    "photos": ("photos", ","),
    "accuracy": ("accuracy", _PERCENT),
    "baseline_accuracy": ("commonest answer", _PERCENT),
    "balanced_accuracy": ("balanced", _PERCENT),
    "baseline_balanced_accuracy": ("commonest, balanced", _PERCENT),
}
_CONFIDENCE = {
    "calibration_error": ("calibration error", _PERCENT),
    "hidden_found": ("hidden, and said so", _PERCENT),
    "wrongly_hidden": ("in view, but withheld", _PERCENT),
}
_SERVED = {
    "photos": ("photos", ","),
    "accuracy": ("accuracy", _PERCENT),
    "served_accuracy": ("served", _PERCENT),
    "gain": ("gain", _PERCENT),
}
_RETRIEVAL = {
    "top1": ("top-1", _PERCENT),
    "top5": ("top-5", _PERCENT),
    "distance_top1": ("distance top-1", _DISTANCE),
    "distance_top5": ("distance top-5", _DISTANCE),
    "above_floor": ("above floor", _DISTANCE),
}
_GROUP = {
    key: (_ACCURACY | _CONFIDENCE | _RETRIEVAL)[key]
    for key in (
        "photos",
        "accuracy",
        "balanced_accuracy",
        "calibration_error",
        "top1",
        "above_floor",
    )
}


def _table(
    title: str, subject: str, rows: Mapping[str, Figures], columns: Mapping[str, tuple[str, str]]
) -> Table:
    return Table(
        title,
        [subject, *(label for label, _ in columns.values())],
        [
            [name, *(cell(row, key, pattern) for key, (_, pattern) in columns.items())]
            for name, row in rows.items()
        ],
    )


def _best_search(figures: Figures) -> dict[str, Any]:
    retrieval = figures["retrieval"]
    return dict(next(iter(retrieval["searches"].values()))) if retrieval else {}


def _has(rows: Mapping[str, Figures], key: str) -> bool:
    return any(row.get(key) is not None for row in rows.values())
