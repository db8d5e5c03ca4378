import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from annotation_site.jobs.models import Job
from annotation_site.library import storage
from annotation_site.library.models import Item
from annotation_site.library.photo_import import import_photos
from annotation_site.library.selectors import photo_index
from models.tags.errors import InputError
from tests.support.pictures import photo_bytes, write_photos
from tests.support.project import client_of, finish

LABELS = "file,age,gender,race\ntrain/1.png,3-9,Male,Indian\nval/1.png,20-29,Female,Black\n"


def zipped(files, **options):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", **options) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def library():
    return {photo.name: photo.race for photo in Item.objects.photos()}


def test_a_zip_from_the_page_with_all_that_zips_hold(manager, home):
    files = {
        "fair/fairface_label_train.csv": LABELS,
        "fair/train/1.png": photo_bytes(1),
        "fair/val/1.PNG": photo_bytes(2),
        "fair/train/copy of 1.png": photo_bytes(1),
        "fair/Zoë.png": photo_bytes(3),
        "fair/train/cut.png": photo_bytes(4)[:40],
        "__MACOSX/fair/._1.png": b"resource fork",
        "../outside.png": photo_bytes(5),
    }
    client_of(manager).post(
        "/photos/import/", {"photos": SimpleUploadedFile("fair.zip", zipped(files))}
    )
    planned = finish(confirm=False)
    assert planned.outcome["summary"].startswith("Will add 3 photos; 1 are already there; 1 cannot")
    assert (planned.status, library(), (home / "files").exists()) == ("planned", {}, False)
    client_of(manager).post(f"/activity/jobs/{planned.pk}/confirm/")
    finish()
    assert library() == {
        "fair/train/1.png": "Indian",
        "fair/val/1.PNG": "Black",
        "fair/Zoë.png": "",
    }
    assert Job.objects.get().outcome["problems"] == [
        "fair/train/cut.png: This PNG file is truncated or damaged."
    ]
    assert photo_index().find("copy of 1.png") == photo_index().find("train/1.png")
    assert list((home / "uploads").iterdir()) == []


def test_a_second_import_adds_only_the_groups(tmp_path):
    folder = write_photos(tmp_path / "train", 2)
    (tmp_path / "labels.csv").write_text(LABELS)
    import_photos(actor=None, path=folder)
    report = import_photos(actor=None, path=folder, metadata=tmp_path / "labels.csv")
    assert (report.added, report.already_there) == (0, 2)
    assert library() == {"train/0.png": "", "train/1.png": "Indian"}


def test_two_photos_with_one_name_are_both_kept_and_never_confused(tmp_path):
    for number, batch in enumerate(("monday", "tuesday")):
        (tmp_path / batch).mkdir()
        (tmp_path / batch / "a.png").write_bytes(photo_bytes(number))
        import_photos(actor=None, path=tmp_path / batch)
    assert list(library()) == ["a.png", "tuesday/a.png"]
    assert photo_index().find("monday/a.png") == Item.objects.photos().first().pk
    with pytest.raises(InputError, match="could be any of"):
        photo_index().find("a.png")


def test_pages_show_an_upright_copy_without_the_photos_location(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    (tmp_path / "in").mkdir()
    Image.new("RGB", (40, 20)).save(tmp_path / "in" / "a.jpg", exif=exif)
    import_photos(actor=None, path=tmp_path / "in")
    shown = Image.open(io.BytesIO(storage.picture_response(Item.objects.photos().get()).content))
    assert (shown.size, dict(shown.getexif())) == ((20, 40), {})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"not a zip", "neither a folder nor a whole zip"),
        (lambda: zipped({"notes.txt": "x"}), "holds no JPEG"),
        (lambda: zipped({"a.png": "x"}), "No photo.*could be read"),
        (
            lambda: zipped({"a.png": bytes(120 * 2**20)}, compression=zipfile.ZIP_DEFLATED),
            "times its size",
        ),
        (
            lambda: zipped({"a.png": photo_bytes(1), "fairface_label_val.csv": "file,x\n"}),
            "not FairFace's",
        ),
    ],
)
def test_a_refused_import_says_why_and_adds_nothing(tmp_path, content, message):
    (tmp_path / "in.zip").write_bytes(content())
    with pytest.raises(InputError, match=message):
        import_photos(actor=None, path=tmp_path / "in.zip")
    assert library() == {}
