from pathlib import Path
from typing import Annotated

import typer

from models.common.errors import InputError
from tagbooth import output

app = typer.Typer()


@app.command()
def evaluate(
    dataset: Annotated[Path, typer.Argument(help="An export, or photos with a tags.csv.")],
    predictor: Annotated[
        Path | None, typer.Option(help="A predictor folder. Without it, the starter.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(min=2, help="Cross-validate a preset instead.")
    ] = None,
    preset: Annotated[
        str | None, typer.Option(help="With --folds: default, fast, accurate, paper or direct.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="With --folds: instead of the preset's.")
    ] = None,
    schema: Annotated[
        str | None, typer.Option(help="For a photo folder: a built-in name or a YAML file.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="A rendering system or catalogue, for retrieval figures.")
    ] = None,
    card: Annotated[Path | None, typer.Option(help="Write the model card to this file.")] = None,
    beside_served: Annotated[
        bool, typer.Option("--beside-served", help="Also score what is served, on the same photos.")
    ] = False,
    as_json: output.AsJson = False,
) -> None:
    """Score a predictor on photos that it was not trained on, or cross-validate a preset."""
    from models.common.files import write_atomically
    from models.predictor.evaluation.assessment import assess_predictor, assess_preset
    from models.predictor.presets import preset_named
    from models.predictor.tables import summary, tables
    from models.tags.schema.files import load_schema

    if folds and predictor:
        raise InputError("Give either --predictor or --folds: cross-validation trains its own.")
    if folds and beside_served:
        raise InputError("--beside-served goes with a predictor, and not with --folds.")
    if not folds and (preset or epochs):
        raise InputError("--preset and --epochs go with --folds.")
    tag_schema = load_schema(schema) if schema else None
    if folds:
        recipe = preset_named(preset or "default", epochs)
        result = assess_preset(dataset, recipe, folds, schema=tag_schema, system=system)
    else:
        result = assess_predictor(
            dataset, predictor, schema=tag_schema, system=system, beside_served=beside_served
        )
    if as_json:
        output.print_json(result.report)
    else:
        output.say(*summary(result.report))
        for title, header, rows in tables(result.report):
            output.say(f"\n{title}")
            output.print_table(header, rows)
    if card:
        write_atomically(card, result.card.encode())
