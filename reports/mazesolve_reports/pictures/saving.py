"""Writing pictures to files. The end of the name picks the format."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib import style
from PIL import Image

from mazesolve.analysis.heatmap import Heatmap, MeanHeatmap
from mazesolve.errors import FileError
from mazesolve.files.atomic import AnyPath, write_bytes
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.squares import Square
from mazesolve.game.step import tell_line
from mazesolve_reports.pictures.animation import Frame, frames
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.marks import MAKER
from mazesolve_reports.pictures.sheet import Sheet

_DOTS_AN_INCH = 120
_GIF_DOTS_AN_INCH = 90
# No dates or random ids, so that the same picture is the same bytes.
_METADATA: dict[str, dict[str, str | None]] = {
    "png": {"Software": MAKER},
    "svg": {"Creator": MAKER, "Date": None},
    "pdf": {"Creator": MAKER, "CreationDate": None},
}
_SETTINGS = {"svg.hashsalt": "mazesolve", "pdf.fonttype": 42}


def check_picture_path(path: AnyPath) -> None:
    """Refuse a name that cannot be written, before any time is spent on what it should show."""
    if _format(path) not in (*_METADATA, "gif"):
        raise FileError("the name of a picture ends in .png, .svg, .pdf or .gif", str(path))
    if not Path(path).parent.is_dir():
        raise FileError("cannot write it: its folder does not exist", str(path))


def save_position(position: Position, path: AnyPath) -> None:
    save_sheet(board_sheet(position), path)


def save_line(
    position: Position,
    moves: Sequence[Move],
    path: AnyPath,
    *,
    alone: bool = False,
    target: Square | None = None,
) -> None:
    """Save a strip of boards, or an animation if `path` is a .gif.

    With `alone`, the mover makes all the moves. `target` is a tile to star in place of its goal.
    """
    steps = tell_line(position, moves, alone=alone)
    if steps and _format(path) == "gif":
        write_bytes(path, _gif(frames(steps, target)))
    else:
        save_sheet(line_sheet(position, steps, target), path)


def save_heatmap(result: Heatmap | MeanHeatmap, path: AnyPath) -> None:
    save_sheet(heatmap_sheet(result), path)


def save_sheet(sheet: Sheet, path: AnyPath) -> None:
    check_picture_path(path)
    kind = _format(path)
    write_bytes(path, _gif([Frame(sheet, 0)]) if kind == "gif" else still(sheet, kind))


def pixels(sheet: Sheet, dots_an_inch: int) -> Image.Image:
    file = io.BytesIO()
    with style.context("default"):
        sheet.figure(dots_an_inch).savefig(file, format="tiff")  # a PNG takes longer to pack
    return Image.open(file).convert("RGB")


def still(sheet: Sheet, kind: str) -> bytes:
    file = io.BytesIO()
    with style.context(["default", _SETTINGS]):
        sheet.figure(_DOTS_AN_INCH).savefig(file, format=kind, metadata=_METADATA[kind])
    return file.getvalue()


def _gif(film: Iterable[Frame]) -> bytes:
    images: list[Image.Image] = []
    durations = []
    for sheet, milliseconds in film:
        image = pixels(sheet, _GIF_DOTS_AN_INCH)
        images.append(image.quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(milliseconds)
    file = io.BytesIO()
    images[0].save(
        file,
        "gif",
        save_all=True,
        append_images=images[1:],
        duration=durations,
        loop=0,
        comment=MAKER,
    )
    return file.getvalue()


def _format(path: AnyPath) -> str:
    return Path(path).suffix.lower().removeprefix(".")
