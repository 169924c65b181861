"""The tactics of any move, which `best_move` gives only for those that it ranks."""

from mazesolve.analysis.best_move import options_of
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable


def tags_of(position, move):
    table = MoveTable(position)
    return options_of(table, rank(table, Effort(20_000), compared=[move]))[-1].tags
