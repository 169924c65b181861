"""The figures of a move: what it leaves for the mover's side, and for each rival."""

from collections.abc import Sequence
from dataclasses import dataclass

from mazesolve.game.entries import Move
from mazesolve.search.survey import Survey

# For a hidden card, a block leaves at most this part of what the average slide leaves in reach.
_CLEARLY_FEWER = 2 / 3


@dataclass(frozen=True, slots=True)
class Threat:
    """How near a rival is to its goal, were it to move on the board as the move leaves it."""

    seat: int
    is_hidden: bool  # its card is; then the figures are shares of the relics that it may show
    near: float  # 1 if its goal is one turn away, 0 if not
    usual: float  # the mean of that over all the mover's slides
    would_win: bool  # meeting that goal ends the game

    @property
    def is_blocked(self) -> bool:
        limit = _CLEARLY_FEWER * self.usual if self.is_hidden else 0
        return self.usual > 0 and self.near <= limit


@dataclass(frozen=True, slots=True)
class Outlook:
    meets_goal: bool
    is_next_hidden: bool  # the side's goal after the move is a hidden card
    near_share: float | None  # of the rivals' pushes, those that leave that goal one turn away
    threats: tuple[Threat, ...] = ()  # none, and no share, if the move ends the game

    @property
    def is_guaranteed(self) -> bool:
        return self.near_share == 1


def outlooks(survey: Survey, moves: Sequence[Move]) -> list[Outlook]:
    ally, slides = survey.next_ally
    shares = survey.odds(moves, ally, slides).tolist()
    threats = [_threats(survey, moves, seat) for seat in survey.rivals]
    found = []
    for move, share, *against in zip(moves, shares, *threats, strict=True):
        met = survey.met[move]
        if survey.position.hand.left <= 1 and survey.position.play(move).is_over:
            found.append(Outlook(met is not None, False, None))
        else:
            is_hidden = not survey.goal_after(ally, met).places
            found.append(Outlook(met is not None, is_hidden, share, tuple(against)))
    return found


def _threats(survey: Survey, moves: Sequence[Move], seat: int) -> list[Threat]:
    one_a_push = {(move.arrow, move.tile): move for move in survey.met}
    odds = survey.odds(list(one_a_push.values()), seat)
    near = dict(zip(one_a_push, odds.tolist(), strict=True))
    is_hidden, usual = not survey.goal_after(seat, None).places, float(odds.mean())
    would_win = survey.can_finish(seat)
    return [Threat(seat, is_hidden, near[move[:2]], usual, would_win) for move in moves]
