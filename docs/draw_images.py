"""Draw the pictures of the README and the manual. `make images` runs this."""

from pathlib import Path

from PIL import Image

import mazesolve
from mazesolve.files.atomic import replacing
from mazesolve.game.step import tell_line
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.saving import pixels
from mazesolve_reports.pictures.sheet import Sheet

DOCS = Path(__file__).parent


def save_small(sheet: Sheet, name: str, dots_an_inch: int) -> None:
    """With a palette, a picture takes far less room in the repository."""
    image = pixels(sheet, dots_an_inch).quantize(method=Image.Quantize.FASTOCTREE)
    with replacing(DOCS / "images" / name) as file:
        image.save(file, "png", optimize=True)


def main() -> None:
    table = mazesolve.load(DOCS.parent / "examples" / "four-players.yaml")
    save_small(board_sheet(table), "board.png", 80)
    opening = mazesolve.deal(seed=145, players=2)
    save_small(heatmap_sheet(mazesolve.heatmap(opening)), "heatmap.png", 80)
    solo = mazesolve.deal(seed=98, cards=2)
    save_small(line_sheet(solo, tell_line(solo, mazesolve.par(solo).line or ())), "line.png", 90)


if __name__ == "__main__":
    main()
