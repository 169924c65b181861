"""Opening what phones and screens save, upright and at a size that is quick to work on."""

from __future__ import annotations

import warnings
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from pillow_heif import register_heif_opener

from mazesolve.errors import MazeError
from mazesolve.photo.grid import Picture

MOST_PIXELS = 110_000_000
_WORKING_SIDE = 1600
_LEAST_SIDE, _MOST_OBLONG = 64, 6
# Pillow opens many more, some by running another program. No camera writes those.
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_TURNS = {  # by the EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

register_heif_opener()


def open_picture(file: BinaryIO) -> tuple[Picture, tuple[int, int]]:
    """The picture, perhaps smaller, and its full width and height when upright."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of a size that we check anyway
            return _decoded(file)
    except UnidentifiedImageError:
        raise MazeError(
            "it is not a picture, or it is damaged; JPEG, HEIC, PNG and WebP can be read"
        ) from None
    except Image.DecompressionBombError:
        raise _too_large() from None
    except MazeError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        raise MazeError("the picture is damaged or cut short") from None


def _decoded(file: BinaryIO) -> tuple[Picture, tuple[int, int]]:
    Image.init()
    image: Image.Image = Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN])
    width, height = image.size
    if width * height > MOST_PIXELS:
        raise _too_large()
    if min(image.size) < max(_LEAST_SIDE, max(image.size) / _MOST_OBLONG):
        raise MazeError(f"at {width} by {height} pixels it is too small or narrow to show a board")
    shrink = max(1, max(image.size) / _WORKING_SIDE)
    size = round(width / shrink), round(height / shrink)
    image.draft("RGB", size)  # a JPEG is then decoded at a half, a quarter or an eighth
    as_stored = image.size
    image = _upright(image)
    if image.size != as_stored:
        width, height, size = height, width, size[::-1]
    image = _as_rgb(image).resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    return Picture(np.asarray(image)), (width, height)


def _upright(image: Image.Image) -> Image.Image:
    """`ImageOps.exif_transpose` also writes the tags again, and fails on one of the wrong type."""
    image.load()  # a TIFF is turned as it is loaded
    turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # sixteen bits of grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _too_large() -> MazeError:
    most = MOST_PIXELS // 1_000_000
    return MazeError(f"the picture has more than {most} megapixels; two are plenty")
