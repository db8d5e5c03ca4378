from pathlib import Path
from typing import Annotated, Any

import typer

from models.common.errors import InputError
from models.common.wording import figure, how_many
from tagbooth import output
from tagbooth.label_options import FILE_HELP, AnnotatorColumn, ItemColumn, LabelColumn
from tagbooth.project import open_project

app = typer.Typer()


@app.command()
def agreement(
    file: Annotated[Path | None, typer.Argument(help=FILE_HELP)] = None,
    round_name: Annotated[str | None, typer.Option("--round", help="A round on the site.")] = None,
    schema: Annotated[
        str | None,
        typer.Option(
            help="For FILE: hairstyle (the default), portrait, person, a YAML file or a labelling "
            "config."
        ),
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="A rendering system or catalogue, for top-K agreement.")
    ] = None,
    item_column: ItemColumn = "",
    annotator_column: AnnotatorColumn = "",
    label_column: LabelColumn = None,
    as_json: output.AsJson = False,
) -> None:
    """Report how well annotators agree."""
    if file is not None and round_name is None:
        report = _of_table(
            file, schema or "hairstyle", system, item_column, annotator_column, label_column or []
        )
    elif file is None and round_name is not None:
        report = _of_round(round_name, schema, system)
    else:
        raise InputError("Give either a tag table or --round NAME.")
    if as_json:
        output.print_json(report)
    else:
        _print_report(report)


def _of_table(
    file: Path, schema: str, system: str | None, item: str, annotator: str, labels: list[str]
) -> dict[str, Any]:
    from models.labels.comparable import comparable
    from models.labels.files import read_labels
    from models.labels.labels import Columns
    from models.renderers.registry import open_system
    from models.tags.agreement.report import agreement_report
    from models.tags.schema.files import load_schema
    from models.tags.search import AssetSearch

    table = comparable(read_labels(file, load_schema(schema), Columns(item, annotator, labels)))
    catalogue = open_system(system, table.schema).catalogue if system else None
    output.note(*table.notes, *(catalogue.notes if catalogue else ()))
    return agreement_report(table, AssetSearch(catalogue) if catalogue else None)


def _of_round(name: str, schema: str | None, system: str | None) -> dict[str, Any]:
    open_project()
    from annotation_site.rounds.analysis.report import agreement_of
    from annotation_site.rounds.selectors import round_named

    round = round_named(name)
    if schema:
        output.note(f"--schema is not needed: {round} has its own, {round.version}.")
    return agreement_of(round, system)


def _print_report(report: dict[str, Any]) -> None:
    output.say(
        f"{how_many(report['annotations'], 'annotation')} of {how_many(report['items'], 'item')} "
        f"by {how_many(report['annotators'], 'annotator')}\n"
    )
    output.print_table(
        ["attribute", "α", "95% interval", "κ", "agreement exists", "items"],
        (
            [
                name,
                figure(row["alpha"]),
                " to ".join(map(figure, row["alpha_interval"] or [None])),
                figure(row["fleiss_kappa"]),
                figure(row["agreement_exists"], ".1%"),
                f"{row['items']:,}",
            ]
            for name, row in report["attributes"].items()
        ),
    )
    output.say(
        *(f"{name}: {row['reason']}" for name, row in report["attributes"].items() if row["reason"])
    )
    if retrieval := report["retrieval"]:
        rates = (f"top {k} {figure(rate, '.1%')}" for k, rate in retrieval["top"].items())
        output.say(
            f"\nAgreement on retrieved assets: {', '.join(rates)} "
            f"({how_many(retrieval['items'], 'item')}; {retrieval['left_out']:,} left out)"
        )
