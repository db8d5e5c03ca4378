"""The training job. The work is done by the `tagbooth` command, so the site never loads torch."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from annotation_site.jobs.models import Job
from annotation_site.jobs.services import Outcome, progress_of
from annotation_site.predictors.models import TrainingRun
from annotation_site.rounds.exports import dataset_for_job
from annotation_site.rounds.results import round_search
from models.tags.catalogue import Asset, Catalogue, format_catalogue
from models.tags.errors import InputError
from models.tags.files import MANIFEST

_SECONDS_BETWEEN_LOOKS = 0.5


def train(job: Job) -> Outcome:
    run, report = job.training_run, progress_of(job)
    dataset = dataset_for_job(job, run.round).folder
    log = dataset.with_suffix(".progress")

    def follow() -> None:
        lines = _whole_lines(log)
        if lines:
            report(lines[-1]["stage"], lines[-1]["done"], lines[-1]["total"])
        curve = list({line["epoch"]: line for line in lines if "epoch" in line}.values())
        if curve != run.curve:
            run.curve = curve
            run.save(update_fields=["curve"])

    if not (run.folder / MANIFEST).exists():
        options = ("--out", run.folder, "--preset", run.preset, "--progress", log)
        _run_command("train", dataset, *options, meanwhile=follow)
    report("Scoring on the test split", 0, 0)
    run.evaluation = _evaluate(run, dataset)
    run.save(update_fields=["evaluation"])
    return Outcome(f"Trained {run}.", run.get_absolute_url(), "See how it scores")


def _evaluate(run: TrainingRun, dataset: Path) -> dict[str, Any]:
    """A run with no photo left to score on is still a predictor, and says why it has no score."""
    with tempfile.TemporaryDirectory() as scratch:
        options: list[object] = ["--predictor", run.folder, "--json", "--card", run.card]
        if search := round_search(run.round, run.system):
            assets = (Asset(asset.name) for asset in search.catalogue.assets)
            bare = Catalogue(run.version.schema, tuple(assets), search.catalogue.codes)
            catalogue = Path(scratch, f"{run.system}.csv")
            catalogue.write_bytes(format_catalogue(bare))
            options += ["--system", catalogue]
        try:
            evaluation: dict[str, Any] = json.loads(_run_command("evaluate", dataset, *options))
        except InputError as error:
            return {"reason": error.message}
    return evaluation


def _run_command(*arguments: object, meanwhile: Callable[[], None] = lambda: None) -> str:
    # -P keeps a `models` folder in the current directory from shadowing ours.
    command = [sys.executable, "-P", "-m", "tagbooth", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as child:
        try:
            while True:
                try:
                    output, errors = child.communicate(timeout=_SECONDS_BETWEEN_LOOKS)
                    break
                except subprocess.TimeoutExpired:
                    meanwhile()
        finally:
            child.kill()
    meanwhile()
    if child.returncode < 0:
        raise InputError("The process was killed, perhaps for lack of memory. It can resume.")
    if child.returncode:
        raise InputError(errors.strip().rpartition("\n")[2].removeprefix("Error: "))
    return output


def _whole_lines(log: Path) -> list[dict[str, Any]]:
    text = log.read_text() if log.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]
