import pytest
from django.apps import apps
from django.db import connection

from annotation_site.accounts.models import Person
from annotation_site.jobs.models import Job
from annotation_site.library.models import Item
from annotation_site.library.photo_import import import_photos
from annotation_site.removals.services import remove_person, remove_photo
from annotation_site.rounds.datasets import start_export
from annotation_site.rounds.exports import FORMATS, export_file
from annotation_site.rounds.labels import import_label_file
from annotation_site.rounds.review import adjudicate
from annotation_site.rounds.selectors import progress
from annotation_site.rounds.work import crowd
from models.tags.cache import cache_folder
from models.tags.errors import InputError
from tests.support.pictures import photo_bytes
from tests.support.project import api_of, finish, give, said, take, work_through


def everything_kept(home, round):
    """All that is stored or exported now, as bytes."""
    finish(start_export(actor=None, round=round).pk)
    files = [path for path in home.rglob("*") if path.is_file()]
    rows = [str(list(model._base_manager.values())) for model in apps.get_models()]
    exported = [piece for kind in FORMATS for piece in export_file(round, kind).pieces]
    return (
        b"".join([*map(bytes, files), *(path.read_bytes() for path in files), *exported])
        + "".join(rows).encode()
    )


def test_a_removed_photo_leaves_storage_the_database_and_all_exports(
    manager, people, photos, start, home, tmp_path, monkeypatch
):
    monkeypatch.setenv("TAGBOOTH_CACHE", str(home / "cache"))
    round, gone = start(), photos[1]
    for answered in work_through(round, people[0]):
        give(answered, "long middle")
    adjudicate(actor=None, round=round, item=gone, answers=said("long none"))
    (cache_folder("features/any") / f"{gone.sha256}-0.npy").touch()
    traces = [gone.sha256.encode(), gone.picture.encode(), photo_bytes(1)]
    traces += [b"Changed 1.png", b"Decided 1.png"]
    assert all(trace in everything_kept(home, round) for trace in traces)
    old_export, annotator = Job.objects.first().pk, api_of(people[1])
    held = annotator.post(f"/api/work/{round.pk}/lease/").json()["assignments"][1]
    assert api_of(manager).delete(f"/api/photos/{gone.pk}/").status_code == 204
    kept = everything_kept(home, round)
    assert [trace for trace in traces if trace in kept] == []
    assert photo_bytes(2) in kept and b"Changed 2.png" in kept
    assert progress(round).items == 2
    assert api_of(manager).get(f"/api/jobs/{old_export}/dataset/").status_code == 404
    late = annotator.post(f"/api/assignments/{held['id']}/", {"answers": said("long side")})
    assert (late.status_code, late.json()["error"]["code"]) == (400, "gone")
    connection.check_constraints()


def test_a_photo_that_looks_the_same_keeps_its_picture(manager, photos, tmp_path):
    (tmp_path / "again").mkdir()
    (tmp_path / "again" / "twin.png").write_bytes(photo_bytes(0) + b"\0")
    import_photos(actor=None, path=tmp_path / "again")
    twin = Item.objects.get(name="twin.png")
    assert twin.picture == photos[0].picture
    remove_photo(actor=None, photo=photos[0])
    assert api_of(manager).get(f"/api/items/{twin.pk}/picture/").status_code == 200


@pytest.mark.parametrize("is_crowd", [False, True])
def test_a_removed_person_leaves_no_name_or_answer_and_no_import_brings_them_back(
    manager, people, start, home, tmp_path, is_crowd
):
    round = start()
    link = crowd.create_link(actor=None, round=round, items_each=9, most_workers=1)
    person = Person.objects.create(username="Zanzibar")
    if is_crowd:
        person.delete()
        person = crowd.admit(link=link, worker_id="Zanzibar")
    name, api = person.username, api_of(person)
    give(corrected := take(round, person), "short none")
    give(corrected, "medium middle")
    work_through(round, people[0], "long side")
    (tmp_path / "t.csv").write_text(f"file,annotator,length\n1.png,{name},medium\n2.png,x,long\n")
    assert b"Zanzibar" in everything_kept(home, round)
    remove_person(actor=manager, person=person)
    report = import_label_file(path=tmp_path / "t.csv", round_name=round.name, schema=None)
    assert (report.added, "1 who were removed" in report.notes[-1]) == (1, True)
    assert b"Zanzibar" not in everything_kept(home, round)
    assert (person.assignments.count(), progress(round).left) == (0, 2)
    assert api.get("/api/me/").status_code == 401


def test_the_last_manager_and_data_in_use_stay(manager, people, photos, start):
    round = start()
    start_export(actor=None, round=round)
    Job.objects.update(status="running")
    with pytest.raises(InputError, match="without a manager"):
        remove_person(actor=None, person=manager)
    with pytest.raises(InputError, match="exporting or training"):
        remove_photo(actor=None, photo=photos[0])
    assert (
        api_of(Person.objects.get(username="meg"))
        .get(f"/api/items/{photos[0].pk}/picture/")
        .content
    )
