"""The README of a dataset folder."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from models.common.wording import how_many, markdown_row, markdown_text
from models.tags.schema import Schema

LABELLERS = {
    "team": "people on the team",
    "crowd": "crowd workers",
    "outside": "people who worked in another tool",
    "model": "**models**, not people",
    "simulated": "**simulated annotators**, not people",
    "imported": "imported, with no word on whether they are people or models",
}
_FAIRFACE = (
    "FairFace (Kimmo Kärkkäinen and Jungseock Joo, “FairFace: Face Attribute Dataset for Balanced "
    "Race, Gender, and Age for Bias Measurement and Mitigation”, WACV 2021), under CC BY 4.0"
)


def data_card(
    schema: Schema,
    sizes: Mapping[str, int],
    sources: Mapping[str, Any],
    agreement: Mapping[str, Any],
    with_groups: int,
    columns: Sequence[str],
) -> str:
    labellers = sources.get("annotators", {})
    if not isinstance(labellers, Mapping):  # a photo folder has only their names
        labellers = {"imported": len(labellers)}
    prefilled = len(sources.get("prefilled", ()))
    rows = (
        markdown_row(
            attribute.name,
            attribute.type,
            ", ".join(attribute.option_names),
            *(_figure(row[key]) for key in ("alpha", "fleiss_kappa", "agreement_exists")),
            f"{row['items']:,}",
        )
        for attribute, row in zip(schema.attributes, agreement["attributes"].values(), strict=True)
    )
    lines = [
        "---\ntask_categories:\n- image-classification\n---\n",
        f"# {markdown_text(sources.get('round', schema.name))}\n",
        f"{how_many(sum(sizes.values()), 'photo')}, tagged under the schema "
        f"{markdown_text(schema.name)}"
        + (f", version {sources['schema_version']}" if "schema_version" in sources else "")
        + f": {', '.join(f'{count:,} {split}' for split, count in sizes.items())}. "
        "A photo's file has no metadata. It is named by the hash of the original, from which its "
        "split follows.\n",
        '```python\nfrom datasets import load_dataset\n\nphotos = load_dataset("imagefolder", '
        'data_dir=".")\n```\n',
        "Each attribute is a column, with the annotators' aggregate"
        + (f" ({sources['aggregation'].replace('_', '-')})" if "aggregation" in sources else "")
        + ". `unknown` means that the photo does not show it, and an empty cell that the answers "
        "settle nothing. `votes.csv` has every answer, under its annotator's pseudonym.\n",
        *(
            f"The column of {markdown_text(name)} is {markdown_text(column)}.\n"
            for name, column in zip(schema.names, columns, strict=True)
            if column != name
        ),
        "## Who labelled it\n",
        *(f"- {count:,} × {LABELLERS.get(origin, origin)}" for origin, count in labellers.items()),
        *([] if labellers else ["This is not recorded."]),
        f"\nOn {how_many(prefilled, 'photo')}, annotators corrected a model's suggestions. None of "
        "those answers is in the test split, or counts towards agreement.\n"
        if prefilled
        else "",
        "## Schema and agreement\n",
        markdown_row(
            "attribute", "level", "options", "Krippendorff α", "Fleiss κ", "two agree", "photos"
        ),
        "|---" * 3 + "|--:" * 4 + "|",
        *rows,
        "\nA dash is undefined: no photo has two answers, or all answers are the same.\n",
        *_rules(map(str, schema.rules)),
        "## Credit\n",
        f"{with_groups:,} of the photos have age, gender and race groups from {_FAIRFACE}. Its "
        "annotators labelled those groups. The terms of any other photos are not recorded."
        if with_groups
        else f"The photos' source is not recorded. Credit any that come from {_FAIRFACE}.",
    ]
    return "\n".join(lines) + "\n"


def _rules(rules: Iterable[str]) -> list[str]:
    listed = [f"- {markdown_text(rule)}" for rule in rules]
    return ["Rules:\n", *listed, ""] if listed else []


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"
