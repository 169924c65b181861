"""The page's puzzles: the shipped ones, the one of the day, and those to practise.

A puzzle is played in a copy of its own in the subfolder `ATTEMPTS`, which is made when it is first
opened. So a file of several puzzles never changes, and each puzzle has its own mark.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from mazesolve.analysis.review import Review
from mazesolve.errors import MazeError, quoted
from mazesolve.files.loading import loads_record, read_text, text_records
from mazesolve.files.puzzles import dumps_puzzles, puzzle_in, series_in
from mazesolve.game.puzzle import Difficulty, PosedPuzzle, summary
from mazesolve.puzzles import shipped
from mazesolve.puzzles.attempt import Status
from mazesolve.session.game_file import ATTEMPTS, was_solved
from mazesolve.session.practice import practice_puzzles
from mazesolve.session.puzzles import make_puzzles
from mazesolve_web.folder import Folder, Stored, label_of
from mazesolve_web.refusals import NotFoundError
from mazesolve_web.scenes import Json

DAILY_GRADE = Difficulty.MEDIUM
_PRACTICE = "practice-"  # how the name of a practice puzzle's copy begins
_MOST_REMEMBERED = 1000

_catalogue = cache(shipped.catalogue)


def shipped_list(folder: Folder) -> list[Json]:
    copies = _shipped_copies(folder)
    return [
        listing.to_dict() | {"state": _state_of(folder, copies.get(listing.name))}
        for listing in _catalogue()
    ]


def practice_list(folder: Folder, today: date) -> Json:
    """The puzzle of the day, and the puzzles to practise that are not yet solved."""
    puzzles = _to_practise(folder)
    unsolved = [
        summary(posed.puzzle, posed.position) | {"name": name}
        for name, posed in puzzles.items()
        if not _is_solved(folder, name)
    ]
    return {
        "daily": {"grade": DAILY_GRADE, "state": _state_of(folder, _daily_name(today))},
        "practice": unsolved,
        "practised": len(puzzles) - len(unsolved),
    }


def open_puzzle(folder: Folder, name: str) -> str:
    """The name of the copy to play. `name` names a listed puzzle, or a file of several."""
    if source := shipped.find(name):
        copy = _shipped_copies(folder).get(shipped.name_of(source))
        return copy or folder.add_attempt(f"{ATTEMPTS}/{source.name}", read_text(source))
    if posed := _to_practise(folder).get(name):
        return folder.add_attempt(name, dumps_puzzles([posed]))
    if puzzles := series(folder, name):
        return open_puzzle(folder, _first_unsolved(folder, puzzles))
    raise NotFoundError(f"there is no puzzle {quoted(name)}")


def to_play(folder: Folder, name: str) -> str:
    """`name`, or for a file of several puzzles the copy of the first that is not yet solved."""
    return open_puzzle(folder, name) if series(folder, name) else name


def open_daily(folder: Folder, today: date) -> str:
    """The puzzle of the day depends only on the date, so everybody gets the same one."""
    name, title = _daily_name(today), f"The puzzle of {today.day} {today:%B %Y}"
    if _state_of(folder, name) is not None:
        return name
    made = make_puzzles(grade=DAILY_GRADE, unique=True, seed=int(f"{today:%Y%m%d}"), title=title)
    return folder.add_attempt(name, dumps_puzzles(made))


def add_to_practice(folder: Folder, review: Review, game: str) -> str:
    """Add a review's mistakes as puzzles, and return the name of the first unsolved one."""
    by_people = tuple(graded for graded in review.moves if graded.view.mover.bot is None)
    puzzles = _labelled(practice_puzzles(replace(review, moves=by_people)), label_of(game))
    if not puzzles:
        raise MazeError("you have made no mistake in this game, so there is nothing to practise")
    for posed in reversed(puzzles):  # the list has the latest first
        folder.add_attempt(_name_of(posed), dumps_puzzles([posed]))
    return _first_unsolved(folder, puzzles)


def series(folder: Folder, name: str) -> list[PosedPuzzle]:
    """The puzzles in a file of the folder that holds several, and none for any other name."""
    with suppress(MazeError):
        return _series_in(folder.read(name))
    return []


def _shipped_copies(folder: Folder) -> dict[str, str]:
    """The copies by puzzle name, since a puzzle's number changes when the list is reordered."""
    paths = {name: Path(name) for name in folder.files(ATTEMPTS)}
    numbered = (name for name, path in paths.items() if path.stem.partition("-")[0].isdecimal())
    return {shipped.name_of(paths[name]): name for name in sorted(numbered)}


def _daily_name(today: date) -> str:
    return f"{ATTEMPTS}/daily-{today}.yaml"


def _to_practise(folder: Folder) -> dict[str, PosedPuzzle]:
    """The puzzles in the folder's files, then those from reviews, by the names of their copies."""
    puzzles = {_name_of(posed): posed for name in folder.files() for posed in series(folder, name)}
    for name in folder.files(ATTEMPTS):
        if name not in puzzles and PurePosixPath(name).name.startswith(_PRACTICE):
            with suppress(MazeError):
                puzzles[name] = _puzzle_in(folder.read(name))
    return puzzles


@lru_cache(maxsize=10 * _MOST_REMEMBERED)
def _name_of(posed: PosedPuzzle) -> str:
    """The name depends on the position and the task, so a second review adds no puzzle twice."""
    task = replace(posed.puzzle, grade=None, note="", solution=(), answers=(), reason="")
    text = dumps_puzzles([PosedPuzzle(replace(posed.position, title=""), task)])
    return f"{ATTEMPTS}/{_PRACTICE}{hashlib.sha256(text.encode()).hexdigest()[:12]}.yaml"


def _labelled(puzzles: Iterable[PosedPuzzle], source: str) -> list[PosedPuzzle]:
    """The puzzles, with their `source` added to their titles."""
    titles = ((p, p.position.title or f"Puzzle {n}") for n, p in enumerate(puzzles, start=1))
    return [
        replace(posed, position=replace(posed.position, title=f"{title} ({source})"))
        for posed, title in titles
    ]


def _first_unsolved(folder: Folder, puzzles: list[PosedPuzzle]) -> str:
    return min(map(_name_of, puzzles), key=lambda name: _is_solved(folder, name))


def _is_solved(folder: Folder, name: str) -> bool:
    return _state_of(folder, name) is Status.SOLVED


def _state_of(folder: Folder, name: str | None) -> Status | None:
    """None for a puzzle that has never been opened."""
    with suppress(MazeError):
        if name is not None:
            stored = folder.read(name)
            return Status.SOLVED if was_solved(stored.path) else _ruling(stored)
    return None


@lru_cache(maxsize=_MOST_REMEMBERED)
def _ruling(stored: Stored) -> Status | None:
    verdict = stored.open().game.verdict
    return None if verdict is None else verdict.state


@lru_cache(maxsize=_MOST_REMEMBERED)
def _puzzle_in(stored: Stored) -> PosedPuzzle:
    return puzzle_in(loads_record(stored.text))


@lru_cache(maxsize=_MOST_REMEMBERED)
def _series_in(stored: Stored) -> list[PosedPuzzle]:
    if "task" not in stored.text.lower():  # most files are games, which take long to replay
        return []
    return _labelled(series_in(text_records(stored.text)), label_of(stored.name))
