import shutil
import sqlite3
from contextlib import closing

import pytest
from django.utils.module_loading import import_string
from django_tasks_db.models import DBTaskResult

from annotation_site.jobs.models import Job
from annotation_site.jobs.services import MAX_ATTEMPTS, discard_job, recover_jobs, retry_job
from annotation_site.rounds.exchange.datasets import dataset_folder, start_export
from models.common.errors import InputError
from tests.support.command import run_tagbooth
from tests.support.project import finish, work_through
from tests.support.stored import STORED


def queued():
    return [
        call["args"] for call in DBTaskResult.objects.ready().values_list("args_kwargs", flat=True)
    ]


def test_a_failed_job_says_why_and_runs_again(manager, people, start):
    round = start()
    job = finish(start_export(actor=manager, round=round).pk)
    assert (job.status, "no tagged photo" in job.outcome["summary"]) == ("failed", True)
    with pytest.raises(InputError, match="Only a planned or failed import"):
        discard_job(actor=manager, job=job)
    work_through(round, people[0])
    retry_job(actor=manager, job=job)
    assert "3 photos" in finish().outcome["summary"]


@pytest.mark.parametrize("left_as", ["running", "waiting"])
def test_a_dead_workers_job_is_queued_once_and_its_scraps_go(manager, people, start, left_as):
    round = start()
    work_through(round, people[0])
    job = start_export(actor=manager, round=round)
    scraps = dataset_folder(job.pk).with_name(f".dataset-{job.pk}.abcd.partial")
    scraps.mkdir(parents=True)
    DBTaskResult.objects.update(status="RUNNING")
    Job.objects.update(status=left_as)
    recover_jobs()
    recover_jobs()
    assert queued() == [[job.pk]]
    assert (finish().status, scraps.exists()) == ("finished", False)


def test_a_job_that_keeps_killing_its_worker_fails_with_that_reason(manager, start):
    start_export(actor=manager, round=start())
    Job.objects.update(status="running", attempts=MAX_ATTEMPTS)
    recover_jobs()
    assert "worker stopped 5 times" in Job.objects.get(status="failed").outcome["summary"]


def test_a_worker_loads_no_pages_and_the_site_makes_its_links(manager, people, start, settings):
    round = start()
    work_through(round, people[0])
    urls, settings.ROOT_URLCONF = settings.ROOT_URLCONF, "nothing.to.load"
    job = finish(start_export(actor=manager, round=round).pk)
    settings.ROOT_URLCONF = urls
    assert (job.status, job.result["link"]) == ("finished", f"/api/jobs/{job.pk}/dataset/")
    outside = {"link": "https://studio.example.org:8080/projects/3", "round": round.pk}
    assert Job(outcome=outside).result == outside


# Every dotted path that a job was ever stored under, with the function that must now run it.
STORED_PATHS = {
    "library.photo_import.import_uploaded_photos": "import_photos_job",
    "library.services.add_uploaded_system": "import_system_job",
    "rounds.labels.import_uploaded_labels": "import_labels_job",
    "rounds.datasets.export_in_background": "export_dataset_job",
    "predictors.training.train": "train_job",
    "predictors.training.compare": "compare_job",
    "predictors.prefill.prefill": "prefill_job",
    "studies.services.create_in_background": "create_study_job",
    "avatars.rating.rate_in_background": "rate_avatars_job",
    "labelstudio.jobs.push": "push_job",
    "labelstudio.jobs.pull": "pull_job",
}


def test_jobs_that_were_stored_by_dotted_path_find_their_functions(tmp_path, settings):
    home = shutil.copytree(STORED / "backup", tmp_path / "old")
    columns = "arguments, queue, done, total, outcome, attempts, uploads, created_at"
    with closing(sqlite3.connect(home / "tagbooth.sqlite3", isolation_level=None)) as database:
        for path in STORED_PATHS:
            database.execute(
                f"INSERT INTO jobs_job (title, function, status, stage, {columns}) "
                f"SELECT 'old', ?, 'failed', ?, {columns} FROM jobs_job LIMIT 1",
                [f"annotation_site.{path}", "cancelled" if path.endswith(".train") else "Reading"],
            )
        run_tagbooth("token", "any command migrates", home=home)
        query = "SELECT kind, status FROM jobs_job WHERE title = 'old' ORDER BY id"
        statuses = dict(database.execute(query))
    functions = [import_string(settings.JOB_KINDS[kind]).__name__ for kind in statuses]
    assert functions == list(STORED_PATHS.values())
    assert statuses == dict.fromkeys(statuses, "failed") | {"train": "cancelled"}


def test_every_kind_of_job_names_a_function(settings):
    assert all(callable(import_string(path)) for path in settings.JOB_KINDS.values())
