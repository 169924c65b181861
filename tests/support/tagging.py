"""The tactics of any move, which `best_move` gives only for those that it ranks."""

from mazesolve.analysis.tactics import Tactics, outlooks
from mazesolve.budget import Effort
from mazesolve.engines.choice import Planner
from mazesolve.engines.odds import MoveTable


def tags_of(position, move):
    survey = MoveTable(position)
    move = survey.as_listed(move)
    [outlook] = outlooks(survey, [move])
    return Tactics(survey, Planner(survey, Effort())).tags(move, outlook)
