"""Model cards, in Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from models.common.wording import markdown_row, markdown_text
from models.predictor.manifest import PredictorInfo
from models.predictor.presets import PRESETS
from models.predictor.tables import Figures, attributes_by_group, summary, tables

_USE = """## Use and limits

It describes what a portrait shows, so that an avatar can be chosen. It does not tell who somebody
is, and must not be used to judge anything about them. It expects one face, cropped as FairFace does
with padding 1.25. It has learnt its annotators' habits and mistakes, and rare options least well.
Accuracy differs between groups of people: look at those tables before you release it."""


def model_card(info: PredictorInfo, report: Figures | None = None) -> str:
    """Returns the card of a trained predictor, with its evaluation if there is one."""
    facts = [
        *_recipe(info.preset, info.schema.name),
        f"Attributes: {', '.join(info.schema.names)}",
        f"Trained on {len(info.trained_on):,} photos, whose hashes are in manifest.json",
        *_sources(info.sources),
        *(f"Warning: {warning}" for warning in info.warnings),
    ]
    losses = ("train_loss", "validation_loss")
    epochs = (
        [
            str(epoch["epoch"]),
            *("–" if epoch[key] is None else f"{epoch[key]:.3f}" for key in losses),
        ]
        for epoch in info.history
    )
    training = "## Training\n\n" + _table(["epoch", "training loss", "validation loss"], epochs)
    return _card(facts, [*_evaluation(report), training])


def preset_card(report: Figures, sources: Mapping[str, object]) -> str:
    """Returns the card of a preset that was cross-validated on a dataset with these sources."""
    facts = _recipe(report["preset"], report["schema"]) + _sources(sources)
    return _card(facts, _evaluation(report))


def _sources(sources: Mapping[str, object]) -> list[str]:
    return [
        f"Source, {key}: {_plain(value)}"
        for key, value in sources.items()
        if key not in ("schema_history", "warnings", "prefilled")
    ]


def _card(facts: Sequence[str], sections: Sequence[str]) -> str:
    listed = "\n".join(f"- {markdown_text(fact)}" for fact in facts)
    return "\n\n".join(["# Model card", listed, _USE, *sections]) + "\n"


def _recipe(preset_name: str, schema_name: str) -> list[str]:
    facts = [f"Schema: {schema_name}"]
    if preset := PRESETS.get(preset_name):
        facts += [
            f"Preset {preset.name}: {preset.summary}",
            *(
                f"Backbone: {backbone.repository} ({backbone.licence})"
                for backbone in (preset.backbone, *preset.partners)
            ),
        ]
    return facts


def _evaluation(report: Figures | None) -> list[str]:
    if report is None:
        command = "tagbooth evaluate DATASET --predictor DIR --card FILE"
        return [f"## Evaluation\n\nNone yet. `{command}` writes this card with one."]
    return [
        "## Evaluation",
        *map(markdown_text, summary(report)),
        *(
            f"### {markdown_text(title)}\n\n{_table(header, rows)}"
            for title, header, rows in (*tables(report), *attributes_by_group(report))
        ),
    ]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(markdown_row(*line) for line in lines)


def _plain(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
