import pytest

from models.common.errors import InputError
from models.renderers.registry import open_path
from tests.support.art import HAIRSTYLE, cartoon, colour_of, tags_by_asset


@pytest.fixture(params=[("", ""), ("0/", "1/")], ids=["10k", "100k"])
def download(tmp_path, request):
    first, second = request.param
    cartoon(tmp_path / f"{first}cs1001", (1, 0, 0), hair=29, glasses=3)
    cartoon(tmp_path / f"{first}cs1002", (2, 0, 0), hair=0, glasses=3, facial_hair=2)
    cartoon(tmp_path / f"{second}cs1003", (3, 0, 0), hair=29)
    cartoon(tmp_path / f"{second}cs1004", (4, 0, 0), hair=0, facial_hair=2)
    cartoon(tmp_path / f"{second}cs1005", (5, 0, 0), hair=29)
    return tmp_path


def test_each_hair_variant_is_one_asset_with_its_plainest_picture(download):
    system = open_path(download, HAIRSTYLE)
    assert tags_by_asset(system) == {"0": {}, "29": {}}
    assert [colour_of(system.preview(asset))[0] for asset in ("0", "29")] == [4, 3]
    assert system.credit.licence == "CC BY 4.0"


@pytest.mark.parametrize("name", ["catalogue.csv", "hair.csv"])
def test_a_catalogue_tags_the_variants_by_number(download, name):
    (download / name).write_text("asset,top_length\n0,bald\n")
    system = open_path(download, HAIRSTYLE)
    assert tags_by_asset(system) == {"0": {"top_length": "bald"}, "29": {}}
    assert colour_of(system.preview("0")) == (4, 0, 0)


@pytest.mark.parametrize("text", ["", '"hair", many, 111\n', '"hair", 111, 111\n', '"hair", 2\n'])
def test_a_damaged_attribute_file_is_named(download, text):
    next(download.rglob("cs1003.csv")).write_text(text)
    with pytest.raises(InputError, match=r"cs1003\.csv is not as Cartoon Set has it"):
        open_path(download, HAIRSTYLE)


def test_reading_stops_once_every_variant_has_a_plain_picture(tmp_path):
    for number in range(3):
        cartoon(tmp_path / f"cs{number}", "red", hair=number % 2, hairstyles=2)
    (tmp_path / "cs2.csv").write_text("never read")
    assert list(tags_by_asset(open_path(tmp_path, HAIRSTYLE))) == ["0", "1"]
