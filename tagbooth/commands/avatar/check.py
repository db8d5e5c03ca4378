from dataclasses import asdict
from pathlib import Path

import typer

from tagbooth import output
from tagbooth.commands.avatar import options

app = typer.Typer()


@app.command()
def check(
    model: options.Model = None,
    controlnet: options.Controlnet = None,
    layout: options.Layout = None,
    preset: options.Preset = "default",
    changes: options.Changes = None,
    yes: options.Yes = False,
    as_json: output.AsJson = False,
) -> None:
    """Run a few steps of every stage: does it run here, how fast, and in what memory."""
    from avatar_engine.guidance.sources import checked_sources
    from avatar_engine.presets import load_settings, parse_changes

    settings = load_settings(preset, parse_changes(changes or []))
    sources = checked_sources(model=model, controlnet=controlnet, layout=layout)
    if not yes and not Path(sources.model).exists():  # so that nothing is downloaded in vain
        options.confirm_slow_run(sources, settings, settings.tuning)

    from avatar_engine.rehearsal import rehearse

    options.note_terms_and_device(sources)
    with output.progress_bar() as progress:
        found = rehearse(settings, sources, progress)
    if as_json:
        return output.print_json(asdict(found))
    output.print_table(
        ["stage", "steps", "seconds a step", "peak MB"],
        (
            [one.name, f"{one.steps:,}", f"{one.seconds_per_step:.3f}", f"{one.peak_megabytes:,}"]
            for one in found.stages
        ),
    )
    whole, tuning = found.estimated_seconds / 60, found.fine_tuning_seconds / 60
    return output.say(
        f"On {found.device}, a run takes about {whole - tuning:,.1f} minutes from a prompt, "
        f"and {whole:,.1f} from photos."
    )
