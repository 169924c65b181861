"""Draw the pictures of the README and the manual. `make images` runs this."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import mazesolve
from bench.browser import SIZES, chromium, serving
from mazesolve.files.atomic import replacing
from mazesolve.game.step import tell_line
from mazesolve.session.seating import Seating
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.saving import pixels

DOCS = Path(__file__).parent


def save_small(picture: Image.Image, name: str) -> None:
    """With a palette, a picture takes far less room in the repository."""
    image = picture.quantize(method=Image.Quantize.FASTOCTREE)
    with replacing(DOCS / "images" / name) as file:
        image.save(file, "png", optimize=True)


def save_page() -> None:
    """The page with its best move, in the middle of a game of four."""
    start = position = mazesolve.deal(seed=11, players=4)
    record = Seating(dict.fromkeys(("yellow", "blue", "green"), "level4"), blind=True).noted(
        f"{mazesolve.dumps(start)}moves:\n"
    )
    for _ in range(12):
        move = mazesolve.best_move(position, blind=True, nodes=2000).move
        assert move is not None
        record, position = f"{record}  - {move}\n", position.play(move)
    with TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "Sunday evening.yaml")
        file.write_text(record, encoding="utf-8")
        with serving(file) as server:
            page = browser.new_page(**SIZES["desktop"], reduced_motion="reduce")
            page.set_default_timeout(0)
            page.goto(server.addresses[0])
            page.get_by_role("button", name="Best").click()
            page.get_by_text("Play it").wait_for()
            page.locator("#compiling").wait_for(state="hidden")
            save_small(Image.open(BytesIO(page.screenshot())), "page.png")


def main() -> None:
    save_page()
    table = mazesolve.load(DOCS.parent / "examples" / "four-players.yaml")
    save_small(pixels(board_sheet(table), 80), "board.png")
    opening = mazesolve.deal(seed=145, players=2)
    save_small(pixels(heatmap_sheet(mazesolve.heatmap(opening)), 80), "heatmap.png")
    solo = mazesolve.deal(seed=98, cards=2)
    save_small(
        pixels(line_sheet(solo, tell_line(solo, mazesolve.par(solo).line or ())), 90), "line.png"
    )


if __name__ == "__main__":
    main()
