"""Crowd work that can be paid fairly."""

import csv
import io
from urllib.parse import urlsplit

import pytest
from django.test import Client

from annotation_site.rounds.exchange.exports import export_crowd_workers
from annotation_site.rounds.models import Task
from annotation_site.rounds.selectors import counted
from annotation_site.rounds.services.lifecycle import set_left_out
from annotation_site.rounds.services.review import adjudicate
from annotation_site.rounds.work import crowd, worklist
from annotation_site.rounds.work.answers import skip
from models.common.errors import InputError
from tests.support.project import (
    abandon,
    api_of,
    client_of,
    give,
    said,
    shown_form,
    take,
    work_through,
)

MTURK = "?assignmentId=3AB&hitId=1&workerId=A1&turkSubmitTo=https://www.mturk.com/"


def link_to(round, items_each=3, most_workers=9):
    return crowd.create_link(
        actor=None, round=round, items_each=items_each, most_workers=most_workers
    )


def code_of(round, worker):
    return worklist.next_work(round, worker)["code"]


def rows_of(round):
    text = b"".join(export_crowd_workers(round).pieces).decode()
    return list(csv.DictReader(io.StringIO(text)))


def enter(browser, address, **typed):
    return browser.post(address, shown_form(browser, address) | typed)


def test_a_worker_gets_a_share_of_one_round_and_then_a_code(start):
    round, other = start(count=10), start(name="other")
    link = link_to(round, most_workers=2)
    workers = [crowd.admit(link=link, worker_id=name) for name in ("A1", "B2")]
    assert (code_of(round, workers[0]), take(other, workers[0])) == (None, None)
    assert [len(work_through(round, worker)) for worker in workers] == [3, 3]
    assert len({None, *(code_of(round, worker) for worker in workers)}) == 3
    with pytest.raises(InputError, match="all the workers"):
        crowd.admit(link=link, worker_id="C3")


def test_a_worker_who_walked_away_with_the_last_items_keeps_nobody_out(start):
    round = start(count=2, overlap=1)
    link = link_to(round)
    take(round, crowd.admit(link=link, worker_id="A1"))
    with pytest.raises(InputError, match="all the workers"):
        crowd.admit(link=link, worker_id="B2")
    abandon(round)
    assert len(work_through(round, crowd.admit(link=link, worker_id="B2"))) == 2


def test_the_workers_table_counts_hidden_gold_and_not_training(photos, start):
    round = start(count=9, gold_percent=100)
    for photo, gold in zip(photos, ("training", "hidden", "hidden"), strict=False):
        adjudicate(actor=None, round=round, item=photo, answers=said("long side"), gold=gold)
    worker = crowd.admit(link=link_to(round), worker_id="A1")
    assert len(work_through(round, worker)) == 4
    code = code_of(round, worker)
    assert [(row["answers"], row["completion_code"]) for row in rows_of(round)] == [("3", code)]


def test_a_second_link_gives_new_items_and_its_own_code(start):
    round, codes = start(count=6), []
    for worker_id in ("A1", "a1"):
        worker = crowd.admit(link=link_to(round), worker_id=worker_id)
        assert len(work_through(round, worker)) == 3
        codes.append(code_of(round, worker))
    assert counted(round).values("task").distinct().count() == 6
    assert [row["completion_code"] for row in rows_of(round)] == codes != codes[::-1]


def test_a_worker_who_was_left_out_is_not_let_in_by_another_link(start):
    round = start(count=6)
    worker = crowd.admit(link=link_to(round), worker_id="A1")
    set_left_out(actor=None, round=round, person=worker, left_out=True)
    with pytest.raises(InputError, match="return it"):
        crowd.admit(link=link_to(round), worker_id="A1")


@pytest.mark.parametrize(("photo_count", "answers", "is_paid"), [(40, 1, False), (3, 2, True)])
def test_skips_are_limited_and_earn_no_code(manager, start, photo_count, answers, is_paid):
    round = start(count=photo_count)
    worker = crowd.admit(link=link_to(round, items_each=6), worker_id=manager.username)
    for _ in range(answers):
        give(take(round, worker), "long side")
    while lease := take(round, worker):
        skip(assignment=lease, reason="no", revision=1)
    assert (bool(code_of(round, worker)), worker.is_manager) == (is_paid, False)
    assert Task.objects.filter(assignments__person=worker).count() < 15


def test_answers_that_earned_a_code_cannot_become_skips(start):
    round = start()
    worker = crowd.admit(link=link_to(round), worker_id="A1")
    answered = work_through(round, worker)
    assert code_of(round, worker)
    with pytest.raises(InputError, match="completion code"):
        skip(assignment=answered[0], reason="no", revision=2)


def test_an_id_is_no_credential_but_a_workers_own_browser_comes_back(start):
    link = link_to(start())
    address, own = link.get_absolute_url(), Client()
    work_page = enter(own, address, worker_id="A1")["Location"]
    refused = enter(Client(), address, worker_id="a1")
    assert (refused.status_code, "already started" in refused.text) == (400, True)
    by_api = api_of(None).post("/api/crowd/", {"link": link.token, "worker_id": "A1"})
    assert by_api.json()["error"]["code"] == "id_in_use"
    crowd.close_link(actor=None, link=link)
    assert enter(own, address, worker_id="A1")["Location"] == work_page
    assert enter(Client(), address, worker_id="B2").status_code == 400
    assert Client().get(work_page).status_code == 200
    assert Client().get(work_page[:-1]).status_code == 404


def test_a_program_comes_back_with_its_key(start):
    arrival = {"link": link_to(start()).token, "worker_id": "A1", "key": "only I know this"}
    assert [api_of(None).post("/api/crowd/", arrival).status_code for _ in range(2)] == [201, 201]


def test_a_manager_who_tries_a_link_stays_signed_in_and_works_as_the_worker(manager, start):
    round, browser = start(), client_of(manager)
    work_page = enter(browser, link_to(round).get_absolute_url(), worker_id="me")["Location"]
    lease = browser.post(f"/api/work/{round.pk}/lease/?{urlsplit(work_page).query}").json()
    assert lease["person"] == round.crowd_workers.get().person_id
    assert browser.get("/people/").status_code == 200
    assert Client().get(f"/api/people/?{urlsplit(work_page).query}").status_code == 403


def test_only_mturk_may_frame_the_crowds_pages_and_be_sent_their_form(manager, start):
    round = start()
    address = link_to(round).get_absolute_url()
    work_page = Client().get(enter(Client(), address + MTURK)["Location"])
    assert 'action="https://www.mturk.com/mturk/externalSubmit"' in work_page.text
    for page in (Client().get(address + MTURK), work_page, Client().get("/crowd/gone/")):
        assert "frame-ancestors https://www.mturk.com" in page["Content-Security-Policy"]
        assert "X-Frame-Options" not in page
    team_page = client_of(manager).get(f"/work/{round.pk}/")
    assert "'self'; frame-ancestors 'none'" in team_page["Content-Security-Policy"]
    assert Client().get(address + MTURK.replace("mturk.com", "example.org")).status_code == 400
