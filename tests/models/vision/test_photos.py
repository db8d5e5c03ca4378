import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageOps
from skimage import data as samples

from models.common.errors import InputError
from models.vision import photos
from models.vision.photos import encode_picture, open_photo, read_photo_bytes

PORTRAIT = Image.fromarray(samples.astronaut()).resize((96, 64))
WITH_EXIF = ["JPEG", "MPO", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"]
FORMATS = [*WITH_EXIF, "GIF", "BMP"]


def saved(picture, kind, **options):
    out = io.BytesIO()
    options |= {} if kind == "TIFF" else {"quality": 95}
    picture.save(out, kind, **options)
    return out.getvalue()


FILES = {kind: saved(PORTRAIT, kind) for kind in FORMATS}


def gap(picture, other):
    assert picture.size == other.size
    return np.abs(np.asarray(picture, float) - np.asarray(other.convert("RGB"))).mean()


def code_for(data):
    with pytest.raises(InputError) as refusal:
        open_photo(data)
    return refusal.value.code


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + FILES["PNG"][24:29]
    return FILES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["PNG"][33:]


@pytest.mark.parametrize("kind", FORMATS)
def test_reads_each_format(kind):
    assert gap(open_photo(FILES[kind]), PORTRAIT) < 6


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *(("L", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("1", "PNG"), ("LA", "PNG")),
        *((mode, "TIFF") for mode in ("1", "L", "P", "CMYK", "YCbCr", "LAB", "I", "F")),
        *(("1", "BMP"), ("P", "BMP"), ("L", "GIF"), ("L", "AVIF")),
    ],
)
def test_reads_each_colour_mode(mode, kind):
    picture = PORTRAIT.convert(mode)
    opened = open_photo(saved(picture, kind))
    assert opened.mode == "RGB"
    assert gap(opened, picture) < 3


def test_sixteen_bit_grey_is_scaled_not_clipped():
    grey = PORTRAIT.convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert gap(open_photo(saved(deep, "PNG")), grey) == 0
    assert gap(open_photo(saved(deep, "HEIF")), grey) < 3
    levels = np.asarray(deep)
    for stored in (
        levels,
        levels.astype(">u2"),
        levels.astype(np.int32),
        np.float32(levels / 65535),
    ):
        assert gap(open_photo(saved(Image.fromarray(stored), "TIFF")), grey) == 0


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"])
def test_a_compressed_tiff_is_read_upright(compression):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    data = saved(PORTRAIT.rotate(90, expand=True), "TIFF", compression=compression, exif=exif)
    assert gap(open_photo(data), PORTRAIT) < 8


@pytest.mark.parametrize("kind", ["MPO", "GIF", "TIFF", "AVIF"])
def test_of_several_pictures_in_a_file_the_first_is_read(kind):
    data = saved(PORTRAIT, kind, save_all=True, append_images=[ImageOps.invert(PORTRAIT)])
    assert gap(open_photo(data), PORTRAIT) < 6


@pytest.mark.parametrize("kind", ["AVIF", "HEIF"])
def test_a_container_that_names_no_codec_first_is_read(kind):
    assert gap(open_photo(FILES[kind][:8] + b"mif1" + FILES[kind][12:]), PORTRAIT) < 6


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}])
def test_a_jpeg_may_lack_its_end_marker_and_not_a_byte_more(options):
    data = saved(PORTRAIT.resize((32, 24)), "JPEG", **options)
    for length in (len(data) - 1, len(data) - 2):
        assert open_photo(data[:length]) == open_photo(data)
        assert open_photo(data[:length], 8) == open_photo(data, 8)
    assert {code_for(data[:length]) for length in range(3, len(data) - 2)} == {"truncated"}


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF"])
def test_transparent_parts_are_white(kind):
    assert open_photo(saved(Image.new("RGBA", (64, 64)), kind)).getpixel((9, 9)) == (255,) * 3


@pytest.mark.parametrize("mode", ["P", "L", "I;16"])
def test_a_transparent_colour_is_white(mode):
    data = saved(Image.new(mode, (8, 8)), "PNG", transparency=0)
    assert open_photo(data).getpixel((1, 1)) == (255,) * 3


@pytest.mark.parametrize("kind", WITH_EXIF)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_honoured_once(kind, orientation):
    stored = PORTRAIT.copy()
    stored.getexif()[ExifTags.Base.Orientation] = orientation
    data = saved(stored, kind, exif=stored.getexif().tobytes())
    upright = ImageOps.exif_transpose(stored)
    assert gap(open_photo(data), upright) < 6
    assert gap(open_photo(data, longest_side=48), upright.reduce(2)) < 9


def test_damaged_metadata_is_ignored():
    data = saved(PORTRAIT, "JPEG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")
    assert gap(open_photo(data), PORTRAIT) < 6


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")
    data = saved(Image.new("RGB", (8, 8), "red"), "PNG", icc_profile=swapped)
    assert open_photo(data).getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=2)


@pytest.mark.parametrize("kind", FORMATS)
def test_no_metadata_survives(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a home address"
    opened = open_photo(saved(PORTRAIT, kind, exif=exif.tobytes(), comment="a home address"))
    assert not opened.getexif()
    assert b"address" not in encode_picture(opened) + encode_picture(opened, "PNG")


@pytest.mark.parametrize("kind", FORMATS)
def test_longest_side_shrinks_and_never_enlarges(kind):
    assert gap(open_photo(FILES[kind], longest_side=24), PORTRAIT.resize((24, 16))) < 9
    assert open_photo(FILES[kind], longest_side=500).size == PORTRAIT.size


@pytest.mark.parametrize("data", [b"", b"hello", b"<svg/>", b"%PDF-1.7", saved(PORTRAIT, "EPS")])
def test_other_files_are_not_pictures(data):
    assert code_for(data) == "not_a_picture"


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.03, 0.5, 0.9])
def test_a_cut_file_is_truncated(kind, share):
    assert code_for(FILES[kind][: int(len(FILES[kind]) * share)]) == "truncated"


@pytest.mark.filterwarnings("ignore:Image size")
@pytest.mark.parametrize("side", [15_000, 60_000])
def test_too_many_pixels_are_refused_before_decoding(side):
    assert code_for(png_claiming(side, side)) == "too_large"


def tiff_claiming(**tags):
    entries = {"BitsPerSample": 8, "Compression": 8, "PhotometricInterpretation": 1} | tags
    rows = sorted((ExifTags.Base[name], 4, 1, value) for name, value in entries.items())
    table = b"".join(struct.pack("<HHII", *row) for row in rows)
    return b"II*\0" + struct.pack("<IH", 8, len(rows)) + table + bytes(4)


def avif_claiming(side):
    head, box, rest = FILES["AVIF"].partition(b"ispe\0\0\0\0")
    return head + box + struct.pack(">II", side, side) + rest[8:]


def bmp_claiming(side, compression):
    data = saved(PORTRAIT.convert("P"), "BMP")
    return data[:18] + struct.pack("<iiHHI", side, side, 1, 8, compression) + data[34:]


@pytest.mark.filterwarnings("ignore:Image size")
@pytest.mark.parametrize(
    "data",
    [
        FILES["GIF"][:6] + struct.pack("<HH", 15_000, 15_000) + FILES["GIF"][10:],
        avif_claiming(15_000),
        bmp_claiming(15_000, compression=0),
        bmp_claiming(5000, compression=1),
        tiff_claiming(ImageWidth=15_000, ImageLength=15_000, StripOffsets=8),
        tiff_claiming(
            ImageWidth=8, ImageLength=8, TileWidth=2**15, TileLength=2**15, TileOffsets=8
        ),
    ],
    ids=["GIF", "AVIF", "BMP", "run-length BMP", "TIFF", "a TIFF's tile"],
)
def test_every_format_keeps_the_pixel_limit(data):
    assert code_for(data) == "too_large"


def test_too_many_bytes_are_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(photos, "MAX_PHOTO_BYTES", 100)
    assert code_for(FILES["PNG"]) == "too_large"
    (tmp_path / "big.png").write_bytes(FILES["PNG"])
    with pytest.raises(InputError, match="larger than"):
        read_photo_bytes(tmp_path / "big.png")


@given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255))))
def test_any_damage_gives_a_picture_or_a_clear_refusal(kind, changes):
    data = bytearray(FILES[kind])
    for position, value in changes:
        data[position] = value
    try:
        assert open_photo(bytes(data), longest_side=64).mode == "RGB"
    except InputError as error:
        assert error.code in ("not_a_picture", "truncated", "too_large")
