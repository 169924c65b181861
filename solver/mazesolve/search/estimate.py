"""A quick estimate of every move. It breaks the ties among equally short plans."""

from mazesolve.game.entries import Move
from mazesolve.search.survey import Survey

# In turns gained for the mover's side.
_GOAL_MET = 1.5
_RIVALS_NEAR = 0.008  # lost if all can meet their goals; beside a target they only break a tie
_RIVAL_WINS = 100.0


def by_estimate(survey: Survey) -> list[Move]:
    """Every move, best first."""
    moves = list(survey.met)
    seat, slides = survey.next_ally
    values = survey.odds(moves, seat, min(slides, 1))
    values += [_GOAL_MET * (survey.met[move] is not None) for move in moves]
    for rival in survey.rivals:
        is_urgent = rival == survey.rivals[0] and survey.can_finish(rival)
        weight = _RIVAL_WINS if is_urgent else _RIVALS_NEAR / len(survey.rivals)
        values -= weight * survey.odds(moves, rival)
    return [moves[number] for number in (-values).argsort(kind="stable")]
