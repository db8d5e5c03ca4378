from django.core.files.uploadedfile import SimpleUploadedFile

from annotation_site.avatars.models import Identity
from tests.support.command import free_port
from tests.support.project import client_of
from tests.support.scenes import located_portrait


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
