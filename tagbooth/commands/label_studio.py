from typing import Annotated

import typer

from tagbooth import output
from tagbooth.project import DryRun, RoundName, open_project

app = typer.Typer()
bridge = typer.Typer(
    help="The Label Studio in TAGBOOTH_LABEL_STUDIO_URL, with TAGBOOTH_LABEL_STUDIO_TOKEN.",
    no_args_is_help=True,
)
app.add_typer(bridge, name="label-studio")


@bridge.command()
def push(
    round_name: RoundName,
    prefill: Annotated[
        bool, typer.Option("--prefill", help="First have the model server propose answers.")
    ] = False,
    link_pictures: Annotated[
        bool, typer.Option("--link-pictures", help="Link to the site's pictures; upload none.")
    ] = False,
) -> None:
    """Send a round to Label Studio, or what is not there yet."""
    open_project()
    from annotation_site.labelstudio.push import push_round
    from annotation_site.predictors.prefill import prefill_round
    from annotation_site.rounds.selectors import round_named

    round = round_named(round_name)
    with output.progress_bar() as progress:
        if prefill:
            outcome = prefill_round(actor=None, round=round, progress=progress)
            output.note(*outcome.problems, outcome.summary)
        report = push_round(actor=None, round=round, link_pictures=link_pictures, progress=progress)
    output.note(*report.problems)
    output.say(str(report))


@bridge.command()
def pull(round_name: RoundName, dry_run: DryRun = False) -> None:
    """Fetch a round's annotations from Label Studio, with their edits and deletions."""
    open_project()
    from annotation_site.labelstudio.pull import pull_round
    from annotation_site.rounds.selectors import round_named

    with output.progress_bar() as progress:
        report = pull_round(
            actor=None, round=round_named(round_name), dry_run=dry_run, progress=progress
        )
    output.note(*report.problems)
    output.say(str(report))
