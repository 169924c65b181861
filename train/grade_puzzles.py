"""Grade the shipped puzzles and number them anew. Run it whenever the levels have changed."""

import mazesolve
from mazesolve.files.puzzles import dumps_puzzles
from mazesolve.game.puzzle import Difficulty
from mazesolve.puzzles import shipped
from mazesolve.puzzles.checking import Checked


def main() -> None:
    checked = {path: mazesolve.check_puzzle(path) for path in shipped.paths()}
    in_order = sorted(checked.items(), key=lambda item: _place(item[1]))
    for number, (path, puzzle) in enumerate(in_order, start=1):
        path = path.rename(path.with_stem(f"{number:02}-{shipped.name_of(path)}"))
        path.write_text(dumps_puzzles([puzzle]), "utf-8")
        print(f"{path.stem:24} {puzzle.grade:10} {puzzle.rate:8.3%}")


def _place(checked: Checked) -> tuple[int, float]:
    """Each grade starts with the puzzles whose note teaches something, in the order they have."""
    return list(Difficulty).index(checked.grade), -1 if checked.puzzle.note else -checked.rate


if __name__ == "__main__":
    main()
