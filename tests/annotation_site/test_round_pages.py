"""A round's pages follow its answers, and state only what is so."""

import pytest

from annotation_site.core.ui.templatetags import figures
from annotation_site.library.models import AssetTags, System
from annotation_site.library.services import set_asset_tags
from annotation_site.rounds.exchange.datasets import start_export
from annotation_site.rounds.models import Round
from annotation_site.rounds.services.lifecycle import set_left_out, set_open
from annotation_site.rounds.services.starting import start_direct_round
from annotation_site.rounds.work.answers import skip
from annotation_site.schemas.services import save_schema
from models.tags.schema.formats import parse_yaml
from tests.support.project import (
    api_of,
    client_of,
    finish,
    give,
    shown_form,
    take,
    work_through,
)
from tests.support.tags import EXAMPLE_YAML


@pytest.fixture
def tied(people, start):
    round = start(count=3, overlap=3)
    work_through(round, people[0], "long side")
    work_through(round, people[1], "medium side")
    return round


def test_review_holds_every_tie_whether_or_not_an_answer_may_come(manager, people, tied):
    def awaiting():
        queue = api_of(manager).get(f"/api/rounds/{tied.pk}/review/").json()["results"]
        return [entry["awaits_answers"] for entry in queue]

    skip(assignment=take(tied, people[2]), reason="blurred", revision=1)
    assert awaiting() == [True] * 3
    work_through(tied, people[3], "long side")
    work_through(tied, people[2], "long side")
    set_left_out(actor=None, round=tied, person=people[0], left_out=True)
    set_open(actor=None, round=tied, is_open=False)
    assert awaiting() == [False] * 3


def test_save_and_next_moves_on_past_ties_that_are_left_undecided(manager, photos, tied):
    browser, url, seen = client_of(manager), f"/rounds/{tied.pk}/items/{photos[0].pk}/", []
    while "/items/" in url and len(seen) < 5:
        seen.append(int(url.split("/")[-2]))
        url = browser.post(url, shown_form(browser, url) | {"next": ""})["Location"]
    assert seen == [photo.pk for photo in photos[:3]]


def test_the_median_time_leaves_out_who_is_left_out(manager, people, start):
    round = start(count=1)
    give(take(round, people[0]), "long side", seconds=1)
    give(take(round, people[1]), "long side", seconds=9)
    set_left_out(actor=None, round=round, person=people[0], left_out=True)
    assert client_of(manager).get(f"/rounds/{round.pk}/").context["seconds"] == 9
    rows = api_of(manager).get(f"/api/rounds/{round.pk}/annotators/").json()["results"]
    assert [row["median_seconds"] for row in rows] == [1, 9]


@pytest.mark.parametrize("schema_name", ["example", "unrelated"])
def test_a_closed_round_keeps_its_matches_whatever_is_published(
    manager, people, system, version, start, schema_name
):
    def results():
        parts = ("matches", "report")
        return [api_of(manager).get(f"/api/rounds/{round.pk}/{part}/").json() for part in parts]

    round = start()
    AssetTags.objects.filter(asset__name="sweep").delete()
    for person in people[:2]:
        work_through(round, person, "long side")
    set_open(actor=None, round=round, is_open=False)
    before = results()
    if schema_name != "example":
        data = parse_yaml(EXAMPLE_YAML.replace("example", schema_name))
        version = save_schema(actor=None, data=data)
    set_asset_tags(actor=None, system=system, version=version, tags={"sweep": {"length": "long"}})
    assert results() == before
    set_open(actor=None, round=round, is_open=True)
    assert results() != before


def test_a_round_without_assets_can_change_its_system(manager, photos, system, start):
    other, api = System.objects.get(name="lorelei"), api_of(manager)
    round, design = start(), start(name="design", items=[*photos[:1], *system.assets.all()])
    browser, url = client_of(manager), f"/rounds/{round.pk}/settings/"
    browser.post(url, shown_form(browser, url) | {"system": other.pk})
    assert Round.objects.get(pk=round.pk).system == other
    assert "keeps that system" in api.patch(f"/api/rounds/{design.pk}/", {"system": other.pk}).text


def test_a_direct_round_is_compared_with_the_round_that_its_photos_came_from(
    manager, people, system, start
):
    source = start(name="source")
    work_through(start(name="newest"), people[0])
    fields = {"count": None, "people": [], "system": system, "overlap": 1}
    direct = start_direct_round(actor=None, same_photos_as=source, name="direct", **fields)
    page = client_of(manager).get(f"/rounds/{direct.pk}/").text
    assert f"direct={direct.pk}&amp;tags={source.pk}" in page


@pytest.mark.parametrize("route", ["rounds/", "rounds/direct/", "studies/"])
def test_nothing_starts_with_fewer_people_than_it_needs(manager, people, version, tied, route):
    fields = {"name": "short", "overlap": 3, "people": [person.pk for person in people[:2]]}
    fields |= {"rounds/": {"version": version.pk}, "studies/": {"rounds": [tied.pk]}}.get(route, {})
    assert "needs 3 annotators; you chose 2" in api_of(manager).post(f"/api/{route}", fields).text


def test_a_round_that_its_people_cannot_finish_says_why(manager, people, start):
    def page():
        return client_of(manager).get(f"/rounds/{round.pk}/").text

    round = start(count=3, overlap=2, people=people[:2])
    assert "cannot finish" not in page()
    skip(assignment=take(round, people[0]), reason="blurred", revision=1)
    assert "1 of the answers to come needs someone else" in page()
    set_left_out(actor=None, round=round, person=people[1], left_out=True)
    assert "4 of the answers to come need someone else" in page()


def test_add_photos_is_offered_only_where_it_can_be_done(manager, system, start):
    def offers(round):
        return "Add photos" in client_of(manager).get(f"/rounds/{round.pk}/").text

    closed = start(name="closed")
    set_open(actor=None, round=closed, is_open=False)
    rounds = [start(), closed, start(40, name="all"), start(name="art", items=system.assets.all())]
    assert [offers(round) for round in rounds] == [True, False, False, False]
    refused = api_of(manager).post(f"/api/rounds/{closed.pk}/photos/", {"count": 1})
    assert refused.json()["error"]["code"] == "closed"


def test_no_message_holds_a_path_of_the_server(people, start, home):
    work_through(round := start(), people[0])
    assert str(home) not in finish(start_export(actor=None, round=round).pk).outcome["summary"]


def test_no_figure_is_rounded_across_the_line_that_it_is_judged_by():
    shown = [figures.against(alpha, 0.8) for alpha in (0.79, 0.798, 0.79996, 0.8, None)]
    assert shown == ["0.79", "0.798", "0.799", "0.80", "–"]
    shares = [figures.percent(share) for share in (0.0, 0.0001, 0.9999, 1.0)]
    assert shares == ["0.0%", "0.1%", "99.9%", "100.0%"]
