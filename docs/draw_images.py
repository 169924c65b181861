"""Draw the pictures of the README and the manual. `make images` runs this.

It drives the page with the tests' own helpers, so `tests/support` has to be on the path.
"""

from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import mazesolve
from bench.browser import chromium, serving
from mazesolve.files.atomic import replacing
from mazesolve.files.writing import dumps_record
from mazesolve.game.entries import Move
from mazesolve.game.position import Position
from mazesolve.game.step import tell, tell_line
from mazesolve.matches.bots import make_bot
from mazesolve.session.seating import seated
from mazesolve_reports.pictures.board import board_sheet
from mazesolve_reports.pictures.heatmaps import heatmap_sheet
from mazesolve_reports.pictures.line import line_sheet
from mazesolve_reports.pictures.saving import pixels
from page_scenes import answer_the_doubts, show_picture
from snapshots import Scene, snapshot
from visitor import Visitor, window

DOCS = Path(__file__).parent
TUTORIAL_SEED = 7
PATIENCE = 400_000  # milliseconds; the first hint and the first review have to compile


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


def save_screen(visitor: Visitor, name: str, height: int | None = None) -> None:
    """Save the window, or only its top `height` pixels."""
    visitor.page.locator("#compiling").wait_for(state="hidden")
    visitor.page.mouse.move(0, 0)  # so that nothing is lit by the pointer
    screen = Image.open(BytesIO(visitor.page.screenshot()))
    save_small(screen.crop((0, 0, screen.width, height or screen.height)), name)


def ask_for_the_best_move(visitor: Visitor) -> None:
    visitor.press("Best")
    visitor.control("Play it").wait_for()


def save_front_picture(visitor: Visitor, folder: Path) -> None:
    (folder / "Sunday evening.yaml").write_text(game_worth_showing(), "utf-8")
    visitor.open("Sunday evening.yaml")
    ask_for_the_best_move(visitor)
    save_screen(visitor, "page.png")


def save_first_hint(visitor: Visitor, start: Position) -> None:
    """Follow the tutorial, with a drawn picture of the table in place of a photo."""
    visitor.open("", "enter")
    show_picture(visitor, snapshot(1, Scene.of(start), style="cobbles", easy=True).encoded())
    answer_the_doubts(visitor, start.board.tiles)
    save_screen(visitor, "tutorial-board.png", height=480)

    visitor.answer("tiles", "It matches")
    visitor.answer("lie", "book")
    visitor.answer("box", "Maze Puzzle")
    visitor.answer("colours", "Next")
    visitor.answer("user", "red")
    for player in start.players:
        visitor.point(f"home {player.name}", player.home)
    visitor.answer("begun", "Not yet")
    visitor.answer("next 0", "red")
    visitor.choose("How well blue plays", "4")
    visitor.answer("levels", "Next")
    visitor.answer("cards", "Next")
    visitor.point("place goal", *start.goal_of(0))
    visitor.answer("ready", "Follow this game")
    visitor.is_asked("push")
    ask_for_the_best_move(visitor)
    save_screen(visitor, "tutorial-hint.png")


def save_review(visitor: Visitor, folder: Path) -> None:
    start = position = mazesolve.deal(seed=TUTORIAL_SEED, players=2, cards=4)
    bots, moves = [make_bot("level3"), make_bot("level5")], []
    while not position.is_over:
        moves.append(bots[position.to_move](position.seen_by(position.to_move)))
        position = position.play(moves[-1])
    (folder / "Our first game.yaml").write_text(dumps_record(start, moves), "utf-8")
    visitor.open("Our first game.yaml", "review")
    visitor.page.locator(".verdict h2").wait_for()
    save_screen(visitor, "tutorial-review.png", height=523)


def save_pictures_of_the_page() -> None:
    with TemporaryDirectory() as name, chromium() as browser, serving(Path(name)) as server:
        visitor = Visitor(window(browser, "desktop"), "desktop")
        visitor.page.set_default_timeout(PATIENCE)
        visitor.page.goto(server.addresses[0])
        save_front_picture(visitor, Path(name))
        save_first_hint(visitor, mazesolve.deal(seed=TUTORIAL_SEED, players=2))
        save_review(visitor, Path(name))


def main() -> None:
    save_pictures_of_the_page()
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
