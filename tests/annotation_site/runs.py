"""Finished runs whose predictors always give the same answers."""

from itertools import count

from annotation_site.jobs.models import Job
from annotation_site.predictors.models import TrainingRun
from annotation_site.predictors.services import release
from annotation_site.publishing import publish
from annotation_site.rounds.services.lifecycle import create_round
from tests.support.predictors import write_constant_predictor

# A model server that outlives a test must never meet one name twice.
_NUMBERS = count(1000, 10)


def finished_run(version, answers, round=None, **facts):
    number = next(_NUMBERS)
    round = round or create_round(actor=None, name=f"round {number}", overlap=1, version=version)
    job = Job.objects.create(title="Train", kind="train", arguments={}, status="finished")
    run = TrainingRun.objects.create(
        pk=number,
        round=round,
        version=version,
        preset="fast",
        job=job,
        untrained=list(facts.get("untrained", ())),
    )
    write_constant_predictor(run.folder, version.schema, answers, **facts)
    return run


def released(version, answers, **facts):
    run = finished_run(version, answers, **facts)
    release(actor=None, run=run)
    publish()
    return run
