import pytest

from annotation_site.rounds.analysis.annotators import annotator_stats
from annotation_site.rounds.analysis.report import Report, confusion, disputed, votes_on
from annotation_site.rounds.analysis.results import Results
from annotation_site.rounds.selectors import progress
from annotation_site.rounds.services.lifecycle import set_left_out
from annotation_site.rounds.services.review import adjudicate
from models.common.errors import InputError
from tests.support.project import client_of, give, said, take, work_through


def decide(round, item, text, gold=""):
    adjudicate(actor=None, round=round, item=item, answers=said(text), gold=gold)


def test_a_tie_waits_for_a_verdict(people, photos, start):
    round = start(count=1, overlap=3)
    work_through(round, people[0], "long side")
    work_through(round, people[1], "medium side")
    work_through(round, people[2], "unknown side")
    assert Results(round).to_review() == {photos[0].pk: ["length"]}
    assert Results(round).tags["0.png"] == said("- side")
    alpha = Report(round).agreement["mean_alpha"]
    decide(round, photos[0], "short -")
    assert (Results(round).to_review(), Results(round).tags["0.png"]) == ({}, said("short none"))
    assert Report(round).agreement["mean_alpha"] == alpha


def test_a_verdict_must_obey_the_rules_and_gold_must_be_whole(photos, start):
    round = start()
    decide(round, photos[0], "long -")
    with pytest.raises(InputError, match="break a rule"):
        decide(round, photos[0], "short side")
    with pytest.raises(InputError, match="Decide parting"):
        decide(round, photos[0], "medium -", gold="hidden")
    assert round.verdicts.get().answers == said("long -")


def test_gold_trains_first_then_measures_unseen_and_counts_in_no_result(people, photos, start):
    round, ann = start(count=5, overlap=1, gold_percent=100), people[0]
    decide(round, photos[4], "short none", gold="training")
    decide(round, photos[3], "long middle", gold="hidden")
    client, replies = client_of(ann), []
    while lease := take(round, ann):
        body = {"revision": 1, "seconds": 4, "answers": said("long side")}
        reply = client.post(f"/api/assignments/{lease.pk}/", body, content_type="application/json")
        replies.append((lease.task.role, reply.json().get("key")))
    assert replies == [("training", said("short none")), ("hidden", None), *[("regular", None)] * 3]
    (stats,) = annotator_stats(round)
    assert (stats.done, stats.gold_accuracy, stats.median_seconds) == (3, 0.5, 4)
    assert len(Results(round).table.codes) == 3
    with pytest.raises(InputError, match="training answer stands"):
        give(round.assignments.get(task__role="training"), "short none")


def test_an_item_that_is_gold_no_longer_collects_votes_again(people, photos, start):
    round = start(count=2, overlap=1)
    decide(round, photos[0], "long side", gold="hidden")
    assert progress(round).left == 1
    decide(round, photos[0], "- -")
    assert [done.task.role for done in work_through(round, people[0])] == ["regular"] * 2


def test_leaving_someone_out_can_be_undone(people, start):
    round, (ann, bo, cy, _) = start(count=2), people
    work_through(round, ann, "long side")
    work_through(round, bo, "medium side")
    before = Report(round).agreement
    set_left_out(actor=None, round=round, person=bo, left_out=True)
    assert (Results(round).tags["0.png"], progress(round).left) == (said("long side"), 2)
    assert [(row.agreement, row.is_left_out) for row in annotator_stats(round)] == [
        (None, False),
        (0.5, True),
    ]
    set_left_out(actor=None, round=round, person=bo, left_out=False)
    assert (Report(round).agreement, take(round, cy)) == (before, None)


def test_dawid_skene_sides_with_the_reliable_annotator(people, photos, start):
    round = start(count=31, overlap=3, aggregation="dawid_skene")

    def truth(assignment):
        return ["long side", "medium side"][assignment.task.item_id % 2]

    work_through(round, people[0], truth)
    work_through(round, people[1], truth)
    work_through(round, people[2], "long side")
    disputed_photo = next(photo for photo in photos if photo.pk % 2)
    round.assignments.filter(person=people[1], task__item=disputed_photo).delete()
    assert Results(round).tags[disputed_photo.name] == said("medium side")
    round.aggregation = "majority"
    assert Results(round).tags[disputed_photo.name] == said("- side")


def test_the_report_points_at_the_pair_to_merge(people, photos, start):
    round = start(count=4)
    for person, parting in zip(people, ("side", "middle"), strict=False):
        answers = iter(["short none", "short none", f"long {parting}", f"long {parting}"])
        work_through(round, person, lambda _, answers=answers: next(answers))
    report = Report(round)
    (weak,) = report.weak_attributes
    assert (weak.attribute.name, weak.confused, weak.alpha_if_merged) == (
        "parting",
        ("side", "middle"),
        1,
    )
    assert confusion(report.results, 1) == [[2, 0, 0], [0, 0, 2], [0, 2, 0]]
    assert disputed(report.results, 1, (1, 2)) == [2, 3]
    assert report.results.items_at([3, 2]) == [photos[3], photos[2]]
    assert votes_on(report.results, 1, [2]) == [{"side": 1, "middle": 1}]
    assert report.unused_options == [("length", "medium")]
    assert [[asset.name for asset in group] for group in report.twins] == [["sweep", "twin"]]


@pytest.mark.parametrize(
    ("answering", "reason"),
    [(0, "No answers yet"), (1, "from two annotators"), (2, "the same option")],
)
def test_empty_single_and_unanimous_rounds_say_why_there_is_no_figure(
    manager, people, start, answering, reason
):
    round = start()
    for person in people[:answering]:
        work_through(round, person)
    for page in (
        "",
        "report/",
        "report/0/",
        "report/1/?first=side&second=middle",
        "report/0/?weight=0",
    ):
        text = client_of(manager).get(f"/rounds/{round.pk}/{page}").text
        assert reason in text
        assert "nan" not in text.lower().replace(">", " ").replace("<", " ").split()
