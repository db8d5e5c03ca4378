import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageEnhance

from annotation_site.accounts.models import AuditEntry, Person
from annotation_site.avatars import rating, services
from annotation_site.avatars.models import Avatar, Identity
from annotation_site.jobs.models import Job
from annotation_site.rounds.models import Task
from avatar_engine.distil.run import Run
from models.common.errors import InputError
from models.vision.photos import encode_picture, open_photo
from tests.support.command import free_port
from tests.support.project import client_of
from tests.support.scenes import PORTRAIT, located_portrait, no_face_jpeg

pytestmark = pytest.mark.slow


def upload(manager, data=None, **fields):
    photo = SimpleUploadedFile("me.jpg", data or located_portrait())
    reply = client_of(manager).post(
        "/avatars/people/new/", {"name": "Me", "photos": photo, **fields}
    )
    assert (reply.status_code, Identity.objects.count()) == (400, 0)
    return reply.content.decode()


def test_an_upload_needs_the_persons_agreement(manager):
    assert "only with the person’s agreement" in upload(manager)


def test_a_file_that_is_no_photo_is_named(manager):
    assert "me.jpg: " in upload(manager, b"text", agreed="on")


def test_an_absent_model_server_is_named_and_the_form_is_kept(manager, settings):
    settings.MODEL_SERVER_URL = f"http://127.0.0.1:{free_port()}"
    page = upload(manager, agreed="on")
    assert "does not answer" in page
    assert 'value="Me"' in page


def test_a_refusal_of_the_sites_own_token_is_an_outage(server, manager, monkeypatch):
    monkeypatch.setattr("annotation_site.core.model_server.site_token", lambda: "wrong")
    reply = client_of(manager).post("/api/avatars/", {"prompt": "a cook"}, "application/json")
    assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")


def person(manager, *photos):
    uploads = [SimpleUploadedFile(f"{at}.jpg", data) for at, data in enumerate(photos, 1)]
    return services.add_identity(actor=manager, name="Me", photos=uploads)


def draft_of(manager, identity):
    return services.start_avatar(actor=manager, prompt="", identity=identity, draft_only=True)[0]


def test_a_draft_of_a_landscape_claims_nothing_from_it(server, manager):
    pages = client_of(manager)
    plain, like = (
        draft_of(manager, person(manager, one)) for one in (no_face_jpeg(), located_portrait())
    )
    page = pages.get(plain.get_absolute_url()).text
    assert "no photo that was in use shows a face" in page and "From the photos" not in page
    assert "would take nothing from them" in pages.get(plain.identity.get_absolute_url()).text
    assert "From the photos of" in pages.get(like.get_absolute_url()).text


def test_a_photo_that_is_left_out_does_not_shape_the_draft(server, manager, body):
    darker = encode_picture(
        ImageEnhance.Color(open_photo(located_portrait()))
        .enhance(2)
        .point(lambda level: level * 0.6)
    )
    alone, both = person(manager, darker), person(manager, located_portrait(), darker)
    mixed = draft_of(manager, both)
    client_of(manager).post(both.get_absolute_url(), {"photo-1": "skip", "draft": ""})
    drafts = [
        server.avatar_file(one.key, "draft.glb")
        for one in (both.avatars.first(), draft_of(manager, alone), mixed)
    ]
    assert drafts[0] == drafts[1] != drafts[2]


def test_a_photo_of_several_people_is_left_out_of_the_draft_from_the_start(server):
    crowd = Image.new("RGB", (1024, 512))
    for left in (0, 512):
        crowd.paste(PORTRAIT, (left, 0))
    identity = server.create_identity([("crowd.jpg", encode_picture(crowd))])
    assert (identity["photos"][0]["role"], identity["tags"]) == ("skip", {})
    assert server.sort_identity(identity["id"], {"1": "face"})["tags"]


def test_a_draft_outlives_its_photos_even_if_it_was_never_looked_at(server, manager, body):
    identity = person(manager, located_portrait())
    avatar = draft_of(manager, identity)
    services.delete_identity(identity=identity)
    assert server.avatar_file(avatar.key, "draft.glb").startswith(b"glTF")
    assert "have been deleted" in client_of(manager).get(avatar.get_absolute_url()).text


def test_a_lifelike_look_needs_consent_and_leaves_its_study_with_the_photos(
    server, manager, monkeypatch
):
    identity, pages = person(manager, located_portrait()), client_of(manager)
    refused = pages.post(identity.get_absolute_url(), {"look": "lifelike", "draft": ""})
    assert (refused.status_code, Avatar.objects.count()) == (400, 0)
    assert "Confirm that the person agreed" in refused.text

    avatar = draft_of(manager, identity)

    def change(**fields):
        return pages.patch(f"/api/avatars/{avatar.pk}/", fields, "application/json").json()

    assert change(look="lifelike")["error"]["code"] == "no_consent"
    assert not AuditEntry.objects.filter(action="avatar.lifelike")
    change(look="lifelike", face_agreed=True, detail="low")
    draft = change(tags={"expression": "sad"})["job"]["draft"]
    assert (draft["look"], draft["detail"], draft["tags"]["expression"]) == (
        "lifelike",
        "low",
        "sad",
    )
    assert AuditEntry.objects.filter(action="avatar.lifelike").count() == 1

    monkeypatch.setattr(rating, "progress_of", lambda job: lambda *_: None)
    outcome = rating.rate_avatars_job(Job(actor=manager), [avatar.pk], [], "faces", 1)
    trials = Task.objects.filter(round=outcome.round)
    assert len(trials.get().content["files"]) == 2
    services.delete_identity(identity=identity)
    assert trials.get().content["files"] == []


def test_what_the_server_has_lost_says_so_and_can_be_deleted(server, manager):
    identity, pages = person(manager, located_portrait()), client_of(manager)
    avatar = draft_of(manager, identity)
    server.delete_avatar(avatar.key)
    server.delete_identity(identity.key)
    for address in (avatar.get_absolute_url(), identity.get_absolute_url()):
        page = pages.get(address).text
        assert "no longer has its files" in page and f"{address}delete/" in page
        assert pages.post(f"{address}delete/").status_code == 302


def test_a_late_start_leaves_nothing_on_the_server(server, manager, settings):
    def stored():
        return set((settings.HOME / "engine").glob("*/[!.]*"))

    identity = person(manager, located_portrait())
    before = stored()
    Identity.objects.filter(pk=identity.pk).delete()
    with pytest.raises(InputError, match="just been deleted"):
        draft_of(manager, identity)
    Person.objects.filter(pk=manager.pk).update(is_active=False)
    with pytest.raises(InputError, match="just been closed"):
        person(manager, located_portrait())
    assert stored() == before


def test_what_is_deleted_while_a_study_is_prepared_stays_out_of_it(
    server, manager, body, monkeypatch
):
    identity = person(manager, located_portrait())
    last, gone, first = (draft_of(manager, identity) for _ in range(3))

    def meanwhile(stage, done, total):
        if done == 1:
            services.delete_identity(identity=Identity.objects.get())
            services.delete_avatar(avatar=Avatar.objects.get(pk=gone.pk))

    monkeypatch.setattr(rating, "progress_of", lambda job: meanwhile)
    job = Job(actor=manager)
    outcome = rating.rate_avatars_job(job, [first.pk, gone.pk, last.pk], [], "looks", 1)
    trials = Task.objects.filter(round=outcome.round)
    assert [task.content["captions"] for task in trials] == [["The avatar to rate"]] * 2
    with pytest.raises(InputError, match="all been deleted"):
        rating.rate_avatars_job(job, [gone.pk], [], "nothing", 1)


def test_a_message_of_the_model_server_names_none_of_its_folders(server, manager, settings):
    identity = person(manager, located_portrait())
    avatar, pages = draft_of(manager, identity), client_of(manager)
    folder = settings.HOME / "engine" / "avatars" / avatar.key
    Run.open(folder).report(state="failed", error=f"No space left on device: '{folder}/a.pt'")
    assert server.avatar(avatar.key)["error"] == "No space left on device: 'a.pt'"
    services.delete_identity(identity=identity)
    assert "cannot carry on" in pages.get(avatar.get_absolute_url()).text
    with pytest.raises(InputError, match="is gone"):
        server.resume_avatar(avatar.key)
    (folder / "manifest.json").write_text("{")
    page = pages.get(avatar.get_absolute_url()).text
    assert "manifest.json is damaged" in page and str(settings.HOME) not in page
