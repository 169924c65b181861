"""The tactics of any move, which `best_move` gives only for those that it ranks."""

from mazesolve.analysis.options import options_of
from mazesolve.analysis.tactics import Tactics
from mazesolve.budget import Effort
from mazesolve.engines.choice import rank
from mazesolve.engines.odds import MoveTable


def tags_of(position, move):
    table = MoveTable(position)
    ranking = rank(table, Effort(2000), compared=[move])
    return Tactics(table, ranking.shortest.lower_bound).outlook(options_of(table, ranking)[-1]).tags
