import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from mazesolve import FileError, MazeError, load, scan
from mazesolve.game.squares import SPARE
from mazesolve.photo.opening import open_picture
from referee import DATA

# Its top left quarter is black, and the rest is white.
UPRIGHT = Image.new("RGB", (200, 100), "white")
UPRIGHT.paste("black", (0, 0, 100, 50))
ORIENTATION = 0x0112


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def assert_upright(data):
    picture, size = open_picture(io.BytesIO(data))
    assert size == UPRIGHT.size
    assert abs(picture.pixels - np.array(UPRIGHT, int)).mean() < 3


@pytest.mark.parametrize(("orientation", "degrees"), [(1, 0), (3, 180), (6, 90), (8, 270)])
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_the_exif_turn_is_honoured(format, orientation, degrees):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    assert_upright(saved(UPRIGHT.rotate(degrees, expand=True), format, exif=exif))


@pytest.mark.parametrize("tag", [0x0128, 0x011A], ids=["ResolutionUnit", "XResolution"])
def test_an_ill_typed_tag_beside_the_turn_does_no_harm(tag):
    as_text = struct.pack(">HHI4s", tag, 2, 3, b"72")
    turn = struct.pack(">HHIHH", ORIENTATION, 3, 1, 6, 0)
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + turn + as_text + bytes(4)
    assert_upright(saved(UPRIGHT.rotate(90, expand=True), "JPEG", exif=exif, dpi=(72, 72)))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_turn_and_mirror_is_as_pillow_makes_it(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    data = saved(UPRIGHT, "PNG", exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert np.array_equal(open_picture(io.BytesIO(data))[0].pixels, expected)


@pytest.mark.parametrize(
    ("mode", "format"),
    [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("RGBA", "PNG"), ("1", "BMP")],
)
def test_any_kind_of_pixel(mode, format):
    assert_upright(saved(UPRIGHT.convert(mode), format))


def test_sixteen_bits_of_grey():
    assert_upright(saved(Image.fromarray(np.array(UPRIGHT.convert("L"), np.uint16) * 257), "PNG"))


def test_a_heic_that_is_stored_on_its_side():
    found = scan(DATA / "photo.heic")
    assert found.size == (640, 480)
    assert found.tiles == load(DATA / "at-the-table.yaml").board.tiles[:SPARE]


def test_a_large_picture_is_shrunk_and_keeps_its_own_size():
    picture, size = open_picture(io.BytesIO(saved(UPRIGHT.resize((4000, 2000)), "JPEG")))
    assert (size, picture.pixels.shape) == ((4000, 2000), (800, 1600, 3))


def claiming(side):
    """A PNG whose header claims a size. It has not the pixels, so decoding it would fail."""
    data = saved(UPRIGHT, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


BAD = {
    "empty": (b"", "not a picture"),
    "text": (b"board: |", "not a picture"),
    "PostScript": (saved(UPRIGHT, "EPS"), "not a picture"),
    "cut JPEG": (saved(UPRIGHT, "JPEG")[:-200], "damaged or cut short"),
    "cut PNG": (saved(UPRIGHT, "PNG")[:-100], "damaged or cut short"),
    "cut HEIC": ((DATA / "photo.heic").read_bytes()[:3000], "damaged"),
    "huge": (claiming(11_000), "more than 110 megapixels"),
    "vast": (claiming(100_000), "more than 110 megapixels"),
    "tiny": (saved(UPRIGHT.resize((20, 10)), "PNG"), "too small or narrow"),
    "narrow": (saved(UPRIGHT.resize((2000, 100)), "PNG"), "too small or narrow"),
}


@pytest.mark.parametrize(("data", "message"), BAD.values(), ids=BAD)
def test_a_bad_picture_is_refused_with_its_cause(data, message):
    with pytest.raises(MazeError, match=message):
        scan(data)


def test_a_path_that_is_no_file_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.jpg"):
        with pytest.raises(FileError, match="cannot read it") as refusal:
            scan(path)
        assert refusal.value.file == str(path)
