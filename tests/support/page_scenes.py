"""Games and ways through the page that several of its tests start from."""

import mazesolve
from mazesolve.files.loading import load_record
from mazesolve.game.squares import Square
from referee import DATA

TEXT = (DATA / "at-the-table.yaml").read_text("utf-8")
TABLE = mazesolve.loads(TEXT)


def open_game(visitor, folder, text=TEXT, screen="game"):
    (folder / "game.yaml").write_text(text, "utf-8")
    visitor.open("game.yaml", screen)


def record(start, moves):
    return mazesolve.dumps(start) + "moves:\n" + "".join(f"  - {move}\n" for move in moves)


def move_of(position, text):
    return next(move for move in position.legal_moves() if str(move) == text)


def entries_in(path):
    return [str(entry) for entry in load_record(path).entries]


def show_picture(visitor, picture):
    with visitor.page.expect_file_chooser() as camera:
        visitor.press("Take a photo")
    camera.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture})


def answer_the_doubts(visitor, tiles):
    visitor.sees("New photo")
    while (key := visitor.question()) != "tiles":
        visitor.is_asked(key)
        visitor.lay(tiles[Square.parse(key.removeprefix("tile "))])
