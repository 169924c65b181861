"""mazesolve scan"""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mazesolve import FileError, MazeError
from mazesolve_cli import console, options, outputs
from mazesolve_cli.batch import Batch, print_json
from mazesolve_reports.pictures.marks import MAKER, PICTURE

if TYPE_CHECKING:
    from PIL.Image import Image

_ENDINGS = (".png", ".jpg", ".jpeg")


@click.command(epilog="Example: mazesolve scan table.jpg --out check.png > game.yaml")
@click.argument("picture", type=options.PATH)
@options.corners
@outputs.option(
    "--out",
    kind=PICTURE,
    metavar="PICTURE",
    help="Draw the tiles that were read over the photo, as a .png or .jpg.",
)
@options.as_json
def command(picture: str, corners: str | None, out: str | None, as_json: bool) -> None:
    """Read the tiles from a photo or a screenshot, and print them as a position file.

    Check the tiles that it calls doubtful, and add the cards. Or run "mazesolve enter FILE --photo
    PICTURE", which asks about those tiles, and then for the players and the cards.
    """
    from mazesolve.photo.scanning import scan
    from mazesolve.photo.writing import position_file
    from mazesolve.words import counted

    if out is not None and Path(out).suffix.lower() not in _ENDINGS:
        raise FileError("the name of this picture ends in .png or .jpg", out)
    try:
        source = _piped() if picture == "-" else picture
        found = scan(source, corners=corners)
    except MazeError as error:
        batch = Batch((), as_json)
        batch.reject(error if isinstance(error, FileError) else FileError(str(error), picture))
        return batch.finish()
    if out is not None:
        _save(found.drawing(), out)
    if as_json:
        return print_json(found.to_dict())
    click.echo(position_file(found, ascii_only=not console.writes_unicode()), nl=False)
    if found.doubtful:
        squares = " ".join(map(str, found.doubtful))
        console.warn(f"check {counted(len(found.doubtful), 'doubtful tile')}: {squares}")
    return None


def _piped() -> bytes:
    from mazesolve.files.loading import standard_input, unreadable

    try:
        return standard_input().read()
    except OSError as error:
        raise unreadable("-", error) from error


def _save(drawing: Image, path: str) -> None:
    from PIL.PngImagePlugin import PngInfo

    from mazesolve.files.atomic import write_bytes

    file = io.BytesIO()
    if path.lower().endswith(".png"):
        metadata = PngInfo()
        metadata.add_text("Software", MAKER)
        drawing.save(file, "PNG", pnginfo=metadata, compress_level=1)
    else:
        drawing.save(file, "JPEG", comment=MAKER, quality=90)
    write_bytes(path, file.getvalue())
