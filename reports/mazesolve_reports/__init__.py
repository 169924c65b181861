"""Pictures, tables and reports for mazesolve.

The public API is what `__all__` names. Each name is imported on first use, so that drawing a board
does not load pandas, nor a table matplotlib.
"""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

__all__ = [
    "Study",
    "balance",
    "draw_board",
    "draw_heatmap",
    "draw_line",
    "load_stats",
    "load_study",
    "print_puzzles",
    "stats",
    "tune",
]

_MODULE_OF = {
    "Study": "study",
    "balance": "study",
    "draw_board": "pictures.board",
    "draw_heatmap": "pictures.heatmaps",
    "draw_line": "pictures.line",
    "load_stats": "statistics.rows",
    "load_study": "study",
    "print_puzzles": "printing",
    "stats": "statistics.rows",
    "tune": "tuner",
}


def _forget_a_missing_backend() -> None:
    """A notebook names its backend to every program it starts, and matplotlib then won't import."""
    backend = os.environ.get("MPLBACKEND", "").removeprefix("module://").partition(".")[0]
    package = {"inline": "matplotlib_inline", "widget": "ipympl"}.get(backend, backend)
    if package in ("matplotlib_inline", "ipympl") and find_spec(package) is None:
        del os.environ["MPLBACKEND"]


_forget_a_missing_backend()

if TYPE_CHECKING:
    from mazesolve_reports.pictures.board import draw_board
    from mazesolve_reports.pictures.heatmaps import draw_heatmap
    from mazesolve_reports.pictures.line import draw_line
    from mazesolve_reports.printing import print_puzzles
    from mazesolve_reports.statistics.rows import load_stats, stats
    from mazesolve_reports.study import Study, balance, load_study
    from mazesolve_reports.tuner import tune
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'mazesolve_reports' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"mazesolve_reports.{_MODULE_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return list(__all__)
