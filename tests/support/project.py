"""Making photos, and acting as people on a project."""

import io

from django.test import Client
from PIL import Image

from annotation_site.rounds.models import Assignment
from annotation_site.rounds.work.answers import submit
from annotation_site.rounds.work.leases import lease_work
from tests.support.tags import EXAMPLE, codes


def photo_bytes(number):
    out = io.BytesIO()
    Image.new("RGB", (24, 24), (number % 256, number // 256, 99)).save(out, "PNG")
    return out.getvalue()


def write_photos(folder, count, first=0):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(first, first + count):
        (folder / f"{number}.png").write_bytes(photo_bytes(number))
    return folder


def client_of(person):
    client = Client()
    if person:
        client.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return client


def said(text):
    return EXAMPLE.decode(codes(text))


def take(round, person):
    leases = lease_work(round=round, person=person)
    return leases[0] if leases else None


def give(assignment, answers, seconds=5):
    answers = said(answers) if isinstance(answers, str) else answers
    revision = assignment.revision + 1
    submit(assignment=assignment, answers=answers, revision=revision, seconds=seconds)


def work_through(round, person, answers="long side"):
    """`answers` may be a function of the assignment. Gives the assignments, in order."""
    done = []
    while assignment := take(round, person):
        give(assignment, answers(assignment) if callable(answers) else answers)
        done.append(assignment)
    return done


def done_count(round):
    return round.assignments.filter(state=Assignment.State.DONE).count()
