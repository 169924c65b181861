"""The tactics of any move, which `best_move` gives only for those that it ranks."""

from mazesolve.analysis.outlook import outlooks
from mazesolve.analysis.tactics import Tactics
from mazesolve.search.effort import Effort
from mazesolve.search.planner import Planner
from mazesolve.search.survey import Survey


def tags_of(position, move):
    survey = Survey(position)
    move = survey.as_listed(move)
    [outlook] = outlooks(survey, [move])
    return Tactics(survey, Planner(survey, Effort())).tags(move, outlook)
