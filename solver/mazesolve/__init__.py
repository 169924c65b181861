"""Solver and analysis tool for the sliding-tile board game Labyrinth (Maze Puzzle).

The public API is what `__all__` names. Each name is imported on first use, so that a program
pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

__all__ = [
    "FileError",
    "IllegalMoveError",
    "MazeError",
    "Move",
    "NotationError",
    "Position",
    "best_move",
    "check_puzzle",
    "deal",
    "dumps",
    "env",
    "handicap",
    "heatmap",
    "load",
    "load_all",
    "load_puzzles",
    "loads",
    "make_puzzles",
    "match",
    "mean_heatmap",
    "par",
    "policy_bot",
    "review",
    "scan",
]

from mazesolve.errors import FileError, IllegalMoveError, MazeError, NotationError

_MODULE_OF = {
    "Move": "game.entries",
    "Position": "game.position",
    "best_move": "session.best_move",
    "check_puzzle": "session.puzzles",
    "deal": "game.dealing",
    "dumps": "files.writing",
    "env": "learning.opening",
    "handicap": "matches.handicap",
    "heatmap": "analysis.heatmap",
    "load": "files.loading",
    "load_all": "files.loading",
    "load_puzzles": "session.puzzles",
    "loads": "files.loading",
    "make_puzzles": "session.puzzles",
    "match": "matches.match",
    "mean_heatmap": "analysis.heatmap",
    "par": "analysis.par",
    "policy_bot": "learning.policy",
    "review": "session.review",
    "scan": "photo.scanning",
}

if TYPE_CHECKING:
    from mazesolve.analysis.heatmap import heatmap, mean_heatmap
    from mazesolve.analysis.par import par
    from mazesolve.files.loading import load, load_all, loads
    from mazesolve.files.writing import dumps
    from mazesolve.game.dealing import deal
    from mazesolve.game.entries import Move
    from mazesolve.game.position import Position
    from mazesolve.learning.opening import env
    from mazesolve.learning.policy import policy_bot
    from mazesolve.matches.handicap import handicap
    from mazesolve.matches.match import match
    from mazesolve.photo.scanning import scan
    from mazesolve.session.best_move import best_move
    from mazesolve.session.puzzles import check_puzzle, load_puzzles, make_puzzles
    from mazesolve.session.review import review
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'mazesolve' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"mazesolve.{_MODULE_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return list(__all__)
