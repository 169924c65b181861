"""A quick estimate of every move. It breaks the ties that an exact search leaves."""

from mazesolve.game.entries import Move
from mazesolve.search.survey import Survey

# In turns gained for the mover's side.
_GOAL_MET = 1.5
_RIVALS_NEAR = 0.8  # lost if all the rivals can meet their goals
_DECISIVE = 100.0
_BESIDE_A_TARGET = 0.01  # whoever names a target cares for the rivals only to break a tie


def estimates(survey: Survey) -> dict[Move, float]:
    """Every move with its estimate, best first."""
    moves = list(survey.met)
    seat, slides = survey.next_ally
    values = survey.odds(moves, seat, min(slides, 1))
    wins = survey.target is None and survey.can_finish(survey.position.to_move)
    reward = 2 * _DECISIVE if wins else _GOAL_MET
    values += [reward * (survey.met[move] is not None) for move in moves]
    for rival in survey.rivals:
        is_urgent = rival == survey.rivals[0] and survey.can_finish(rival)
        weight = _DECISIVE if is_urgent else _RIVALS_NEAR / len(survey.rivals)
        weight *= 1 if survey.target is None or is_urgent else _BESIDE_A_TARGET
        values -= weight * survey.odds(moves, rival)
    return dict(sorted(zip(moves, values.tolist(), strict=True), key=lambda pair: -pair[1]))
