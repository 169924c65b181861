"""Draw the pictures of the README and the manual. `make images` runs this."""

from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import mazesolve
from bench.browser import SIZES, chromium, serving
from mazesolve.files.atomic import replacing
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import Move
from mazesolve.game.step import tell, tell_line
from mazesolve.session.seating import seated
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


def game_worth_showing() -> str:
    """A record of four players, up to a turn where red's best move is a long walk to a card."""
    seeds = count(1)
    while True:
        start = position = mazesolve.deal(seed=next(seeds), players=4)
        moves: list[Move] = []
        while len(moves) < 24 and (
            move := mazesolve.best_move(position, blind=True, nodes=500).move
        ):
            step = tell(position, move)
            if moves and step.seat == 0 and step.collected is not None and len(step.route) > 7:
                bots = [f"{colour}=level4" for colour in ("yellow", "blue", "green")]
                return dumps_record(seated(start, bots), moves)
            moves.append(move)
            position = step.after


def save_page() -> None:
    record = game_worth_showing()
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
