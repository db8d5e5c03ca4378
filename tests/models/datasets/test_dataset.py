from collections import Counter
from dataclasses import replace

import pytest

from models.common.errors import InputError
from models.common.files import content_hash
from models.datasets.folder import open_dataset
from models.datasets.splits import split_of
from models.datasets.writing import write_dataset
from tests.support.tags import EXAMPLE


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "photos"
    (folder / "train").mkdir(parents=True)
    for name, content in (("1", b"one"), ("2", b"two"), ("copy", b"one")):
        (folder / "train" / f"{name}.jpg").write_bytes(content)
    (folder / "tags.csv").write_text(
        "file,annotator,length,parting\n"
        "train/1.jpg,a,long,unknown\ntrain/copy.jpg,b,medium,unknown\n2.JPG,a,short,none\n"
    )
    return folder


def test_one_photo_under_two_names_is_one_photo(folder):
    dataset = open_dataset(folder, EXAMPLE)
    tags = {
        photo.file: row.tolist() for photo, row in zip(dataset.photos, dataset.tags, strict=True)
    }
    assert tags == {"train/1.jpg": [-2, -1], "train/2.jpg": [0, 0]}


def test_a_written_dataset_reads_back_with_ties_apart_from_hidden_tags(folder, tmp_path):
    dataset = open_dataset(folder, EXAMPLE)
    write_dataset(replace(dataset, folder=tmp_path / "out"), lambda photo: b"bytes")
    again = open_dataset(tmp_path / "out")
    assert (again.schema, again.photos) == (EXAMPLE, dataset.photos)
    assert again.tags.tolist() == dataset.tags.tolist()
    assert again.votes.codes.tolist() == dataset.votes.codes.tolist()


def test_a_failed_write_leaves_nothing_and_a_full_folder_is_not_replaced(folder, tmp_path):
    dataset = open_dataset(folder, EXAMPLE)
    with pytest.raises(FileNotFoundError):
        write_dataset(
            replace(dataset, folder=tmp_path / "out"), lambda _: (folder / "no").read_bytes()
        )
    assert list(tmp_path.iterdir()) == [folder]
    with pytest.raises(InputError, match="already exists"):
        write_dataset(dataset, lambda photo: b"")


def test_a_missing_photo_is_named(folder):
    (folder / "train" / "2.jpg").unlink()
    with pytest.raises(InputError, match=r"2\.JPG"):
        open_dataset(folder, EXAMPLE)


def test_the_split_is_80_10_10_and_fixed_for_good():
    hashes = [content_hash(str(number).encode()) for number in range(5000)]
    shares = {split: count / 5000 for split, count in Counter(map(split_of, hashes)).items()}
    assert shares == pytest.approx({"train": 0.8, "validation": 0.1, "test": 0.1}, abs=0.02)
    assert [number for number in range(30) if split_of(hashes[number]) == "test"] == [1]
    assert [split_of(one, 1) for one in hashes] != list(map(split_of, hashes))


def test_the_shared_photos_open_with_their_groups(shared_data):
    dataset = open_dataset(shared_data / "fairface")
    assert (len(dataset.photos), dataset.schema.name) == (803, "portrait")
    assert all(len(photo.groups) == 3 for photo in dataset.photos)
