import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from models.common.errors import InputError
from models.vision.photo_metadata import stripped_suffix, without_metadata
from models.vision.photos import open_photo
from tests.support.pictures import SECRET, photo_bytes, telling_photo

SECOND = {"save_all": True, "append_images": [Image.new("RGB", (48, 32))]}
VIDEO = b"\0\0\0\x10mpvd" + SECRET.encode()
"""What phones put after the picture of a motion photo."""
SAMPLES = {
    "jpeg": ("JPEG", "JPEG", {}),
    "progressive": ("JPEG", "JPEG", {"progressive": True, "restart_marker_blocks": 1}),
    "cmyk": ("JPEG", "JPEG", {"mode": "CMYK"}),
    "mpo": ("MPO", "JPEG", SECOND),
    "png": ("PNG", "PNG", {}),
    "palette": ("PNG", "PNG", {"mode": "P", "transparency": 3}),
    "webp": ("WEBP", "WEBP", {}),
    "lossless": ("WEBP", "WEBP", {"mode": "RGBA", "lossless": True}),
    "heic": ("HEIF", "HEIF", {}),
    "tiled": ("HEIF", "HEIF", {"tile_size": 16, "thumbnails": [16]}),
    "avif": ("AVIF", "AVIF", {}),
    "tiff": ("TIFF", "PNG", {}),
    "gif": ("GIF", "PNG", {}),
}


@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
@pytest.mark.parametrize(("kind", "becomes", "options"), SAMPLES.values(), ids=SAMPLES)
def test_the_metadata_goes_and_every_pixel_stays(kind, becomes, options, orientation):
    original = telling_photo(kind, orientation, **options)
    assert SECRET.encode() in original
    shared = without_metadata(original + VIDEO)
    picture = Image.open(io.BytesIO(shared))
    assert SECRET.encode() not in shared
    assert (picture.format, set(picture.getexif()) - {ExifTags.Base.Orientation}) == (
        becomes,
        set(),
    )
    assert open_photo(shared) == open_photo(original)
    assert without_metadata(shared) == shared


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_file_with_no_metadata_stays_as_it_is(kind):
    Image.open(io.BytesIO(photo_bytes(7))).save(out := io.BytesIO(), kind)
    assert without_metadata(out.getvalue()) == out.getvalue()


def test_a_jpeg_is_not_compressed_again_and_gets_the_end_that_it_lacks():
    original = telling_photo("JPEG")
    assert without_metadata(original[:-2]).endswith(original[original.rindex(b"\xff\xda") :])


def test_a_turn_that_only_xmp_gives_is_kept():
    original = telling_photo("JPEG", exif=b"", xmp=b'<x tiff:Orientation="6"/>')
    assert open_photo(without_metadata(original)).size == (32, 48)


def test_a_suffix_follows_the_format():
    suffixes = [".jpeg", ".jpe", ".heic", ".tiff"]
    assert list(map(stripped_suffix, suffixes)) == [".jpeg", ".jpg", ".heic", ".png"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_damaged_photo_that_still_opens_is_shared_as_it_looks(kind):
    original = telling_photo(kind)

    @given(st.integers(0, len(original) - 1), st.integers(0, 255))
    def check(at, byte):
        damaged = original[:at] + bytes([byte]) + original[at + 1 :]
        try:
            picture = open_photo(damaged)
        except InputError:
            return
        assert open_photo(without_metadata(damaged)) == picture

    check()
